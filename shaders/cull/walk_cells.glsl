// Shares cells, and then their instances, among a group's threads. Each thread tests one cell. The instances
// of the cells that are left form one run, so the threads are as busy with cells of one instance as with full
// ones.
#include "cull/cells.glsl"
#include "cull/tally.glsl"

const uint THREADS = CELL_INSTANCES;
layout(local_size_x = THREADS) in;

// The includer's: CLOSED, or a smaller number that the cell's instances are to know.
const uint CLOSED = 255u;
uint test_cell(uint number, Cell cell);

struct Member {
    uint instance, batch, verdict;
};

const uint COUNT_BITS = 9u;
shared uint opened; // instances << COUNT_BITS | cells, so that one atomic keeps the two in the same order
shared uint open_starts[THREADS], open_firsts[THREADS], open_batches[THREADS]; // the last with the verdict

void tally_cell(Cell cell) {
    tally(TALLY_CELLS, 1u);
    tally(TALLY_CELL_INSTANCES, cell.instance_count);
}

void open_cell(Cell cell, uint verdict) {
    uint before = atomicAdd(opened, cell.instance_count << COUNT_BITS | 1u),
         slot = bitfieldExtract(before, 0, int(COUNT_BITS));
    open_starts[slot] = before >> COUNT_BITS;
    open_firsts[slot] = cell.first;
    open_batches[slot] = verdict << BATCH_BITS | cell.batch;
}

// Returns the length of the run.
uint open_cells() {
    if (gl_LocalInvocationID.x == 0u)
        opened = 0u;
    barrier();

    // Neighbouring cells go to different groups, which spreads those in view evenly.
    uint number = gl_LocalInvocationID.x * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (number < pass.cell_count) {
        Cell cell = cells[number];
        uint verdict = cell.instance_count != 0u ? test_cell(number, cell) : CLOSED;
        if (verdict != CLOSED)
            open_cell(cell, verdict);
    }
    barrier();
    return opened >> COUNT_BITS;
}

// Item `n` of the run, whose cell is found by bisection. Past the end, its instance is NO_INSTANCE.
Member member_at(uint n) {
    uint slot = 0u, last = bitfieldExtract(opened, 0, int(COUNT_BITS)) - 1u;
    for (uint step = 1u << findMSB(last | 1u); step != 0u; step /= 2u) {
        uint further = min(slot + step, last);
        slot = n >= open_starts[further] ? further : slot;
    }
    uint instance =
        n < opened >> COUNT_BITS ? cell_member(open_firsts[slot], n - open_starts[slot]) : NO_INSTANCE;
    return Member(instance, open_batches[slot] & BATCH_MASK, open_batches[slot] >> BATCH_BITS);
}
