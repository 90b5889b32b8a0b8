// Lists the instances that a group keeps. Most go to the same few lists, so the threads that want one list
// pool their wishes in shared memory, and the first of them makes one global atomic for all.
#include "cull/lists.glsl"
#include "cull/walk_cells.glsl"

// A list has the pool of its number modulo POOLS, which is prime, unless another list came first.
const uint POOLS = 127u, NO_LIST = ~0u;
shared uint pool_lists[POOLS], pool_sums[POOLS], pool_firsts[POOLS];

struct Wish {
    uint pool;   // or POOLS, for a thread that is on its own
    uint offset; // among the slots that are reserved together
    uint sum;    // how many slots this thread must reserve: 0 for all but one of a pool
};

// Every thread must call this, and then wished_slot. One that wants nothing gives NO_LIST.
Wish wish_for(uint list, uint slots) {
    uint pool = list % POOLS, holder = NO_LIST, offset = 0u;
    if (list != NO_LIST)
        holder = atomicCompSwap(pool_lists[pool], NO_LIST, list);
    bool is_pooled = list != NO_LIST && (holder == NO_LIST || holder == list);
    if (is_pooled)
        offset = atomicAdd(pool_sums[pool], slots);
    barrier();
    return Wish(is_pooled ? pool : POOLS, offset, holder == list ? 0u : is_pooled ? pool_sums[pool] : slots);
}

// `first` is what the thread reserved, if anything.
uint wished_slot(Wish wish, uint first) {
    if (wish.sum != 0u && wish.pool != POOLS) {
        pool_firsts[wish.pool] = first;
        pool_lists[wish.pool] = NO_LIST;
        pool_sums[wish.pool] = 0u;
    }
    barrier();
    return wish.pool != POOLS ? pool_firsts[wish.pool] + wish.offset : first;
}

#if MESHLETS
#include "cull/hand_on.glsl"
#else
void put_in_list(bool shows, uint instance, uint batch, uint level, vec4 sphere) {
    Wish wish = wish_for(shows ? batches[batch].first_level + level : NO_LIST, 1u);
    uint slot = wished_slot(wish, wish.sum != 0u ? reserve_instances(batch, level, wish.sum) : 0u);
    if (shows)
        visible[slot] = instance;
}
#endif

// A barrier must follow.
void begin_lists() {
    pool_lists[gl_LocalInvocationID.x % POOLS] = NO_LIST;
    pool_sums[gl_LocalInvocationID.x % POOLS] = 0u;
    for (uint level = gl_GlobalInvocationID.x; level < pass.level_count;
         level += gl_NumWorkGroups.x * THREADS)
        reset_other_command(level);
    tally_begin();
#if MESHLETS
    long_run_count = 0u;
#endif
}

// Every thread must call it.
void list_survivor(bool shows, uint instance, uint batch, vec4 sphere) {
    if (shows)
        tally(LATE ? TALLY_LATE : TALLY_EARLY, 1u);
    put_in_list(shows, instance, batch, shows ? choose_level(batch, sphere) : 0u, sphere);
}

void end_lists() {
    barrier();
#if MESHLETS
    write_long_runs();
#endif
    tally_end();
}
