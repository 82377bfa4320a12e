// A JVM agent that logs which basic blocks of the compilers run. It puts a breakpoint on each block that
// coldcall watches. A breakpoint removes itself when it is hit, and is set again for the next check,
// for as long as the block is watched.
//
// Its option is a file that all JVMs share: a 32-bit offset into libjvm.so for each block, in order, and then
// a byte for each. It appends each block's number to the file that COLDCALL_BLOCKS names. Without
// that variable, it counts from the first compilation, and appends to the file beside the table that SHARED_LOG names.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#define SHARED_LOG "%s.log"

enum { WATCHED = 1, GATE = 2, BREAKPOINT = 0xcc };

static volatile uint8_t *library;
static const uint32_t *offsets;
static const volatile uint8_t *flags;
// For each block, the byte under its breakpoint, and whether this check has logged it.
static uint8_t *saved, *logged;
static uint32_t count;
static int log_file;
// A JVM with no worker to say when counts from its first compilation of Java code, which a gate tells of.
static volatile int counting, gated;
// Whether a watched block may lack its breakpoint though this check has not logged it.
static volatile int unarmed;

static void arm(uint8_t flag) {
  for (uint32_t block = 0; block < count; block++) {
    if (flags[block] & flag && !logged[block] && library[offsets[block]] != BREAKPOINT) library[offsets[block]] = BREAKPOINT;
  }
}

static int compare(const void *a, const void *b) {
  uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

static void on_trap(int number, siginfo_t *info, void *context) {
  greg_t *next = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  uintptr_t distance = (uintptr_t)*next - 1 - (uintptr_t)library;
  uint32_t offset = distance;
  const uint32_t *found = offset == distance ? bsearch(&offset, offsets, count, sizeof offset, compare) : NULL;
  if (!found) {
    // It is no probe, and ends the JVM as it would have without the agent.
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  uint32_t block = found - offsets;
  if (gated) {
    gated = 0;
    counting = 1;
    arm(WATCHED);
  }
  library[offset] = saved[block];
  if (counting && flags[block] & WATCHED) logged[block] = write(log_file, &block, sizeof block) > 0;
  else unarmed |= flags[block] & WATCHED;
  *next -= 1;
}

void Java_coldcall_worker_Probes_forget(void *env, void *class) {
  memset(logged, 0, count);
  unarmed = 1;
}

void Java_coldcall_worker_Probes_count(void *env, void *class, uint8_t on) {
  if (on && unarmed) {
    unarmed = 0;
    arm(WATCHED);
  }
  counting = on;
}

int Agent_OnLoad(void *vm, char *table_path, void *reserved) {
  char *log_path = getenv("COLDCALL_BLOCKS");
  gated = !log_path || getenv("COLDCALL_GATED");
  if (!log_path && asprintf(&log_path, SHARED_LOG, table_path) < 0) return 1;
  int table = open(table_path, O_RDONLY | O_CLOEXEC);
  Dl_info jvm;
  if (table < 0 || !dladdr(dlsym(RTLD_DEFAULT, "JNI_CreateJavaVM"), &jvm)) return 1;
  library = jvm.dli_fbase;
  off_t size = lseek(table, 0, SEEK_END);
  count = size / (sizeof *offsets + sizeof *flags);
  offsets = mmap(NULL, size, PROT_READ, MAP_SHARED, table, 0);
  saved = malloc(count);
  logged = calloc(count, 1);
  log_file = open(log_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (close(table) || offsets == MAP_FAILED || !saved || !logged || log_file < 0) return 1;
  flags = (const uint8_t *)(offsets + count);

  size_t first = offsets[0] & -getpagesize();
  if (mprotect((void *)(library + first), offsets[count - 1] + 1 - first, PROT_READ | PROT_WRITE | PROT_EXEC)) return 1;
  for (uint32_t block = 0; block < count; block++) saved[block] = library[offsets[block]];
  struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_RESTART};
  if (sigaction(SIGTRAP, &action, NULL)) return 1;
  if (gated) arm(GATE);
  return 0;
}
