# `cmake --install` and `cpack`. The executable holds its shaders, assets and font.
include(GNUInstallDirs)
install(TARGETS gpucull)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gpucull authors")
set(CPACK_PACKAGE_DESCRIPTION "Flies through, times and verifies seven ways of culling a large scene, from a
frustum test on the CPU to meshlet culling in task shaders.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libglx-mesa0, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
