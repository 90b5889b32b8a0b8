// Failures that a user can cause travel up as one line of text.
#pragma once

#include <stdbool.h>

typedef struct Error {
    char text[1024];
} Error;

// Sets the text, which names the cause and the way out. The arguments may include the old text.
void error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// For `return FAIL(error, ...)`.
#define FAIL(...) (error_set(__VA_ARGS__), false)
