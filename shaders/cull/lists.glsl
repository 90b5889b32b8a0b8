// The instanced draws: a command for each level of each batch, and the visible-index list that they share.
layout(std430, binding = BIND_COMMANDS) buffer CommandBlock {
    uint commands[];
};

layout(std430, binding = BIND_OTHER_COMMANDS) buffer OtherCommandBlock {
    uint other_commands[];
};

layout(std430, binding = BIND_VISIBLE) writeonly buffer VisibleBlock {
    uint visible[];
};
