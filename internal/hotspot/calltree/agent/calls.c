// A JVM agent that records the tree of calls that one thread makes, and for each call path the lines
// of output during which it ran. Only an interpreter gets it.
#include <jvmti.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// An event costs as much as a hundred bytecodes, so the record ends after so many calls.
enum { MOST_CALLS = 20000 };

typedef struct {
  jmethodID method;
  int bci, parent, child, sibling;
  uint64_t lines;
} Node;

static jvmtiEnv *jvmti;
// Node 0 stands for the frame that started the record.
static Node nodes[MOST_CALLS + 1];
static int count, current, calls_left;
static uint64_t line;

static void listen(jthread thread, jvmtiEventMode mode) {
  (*jvmti)->SetEventNotificationMode(jvmti, mode, JVMTI_EVENT_METHOD_ENTRY, thread);
  (*jvmti)->SetEventNotificationMode(jvmti, mode, JVMTI_EVENT_METHOD_EXIT, thread);
}

static void JNICALL entered(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method) {
  jmethodID caller;
  jlocation bci = -1;
  (*env)->GetFrameLocation(env, NULL, 1, &caller, &bci);
  int at = nodes[current].child;
  while (at && (nodes[at].method != method || nodes[at].bci != bci)) at = nodes[at].sibling;
  if (!at) {
    nodes[at = count++] = (Node){method, bci, current, 0, nodes[current].child, 0};
    nodes[current].child = at;
  }
  nodes[current = at].lines |= line;
  if (--calls_left == 0) listen(thread, JVMTI_DISABLE);
}

static void JNICALL exited(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jboolean threw, jvalue result) {
  current = nodes[current].parent;
}

void Java_coldcall_worker_CallTree_start(JNIEnv *jni, jclass class, jthread thread) {
  nodes[0] = (Node){0};
  count = 1, current = 0, calls_left = MOST_CALLS, line = 1;
  listen(thread, JVMTI_ENABLE);
}

void Java_coldcall_worker_CallTree_endLine(JNIEnv *jni, jclass class) { line <<= 1; }

// Returns a line for each node: its parent, bci, lines, class and name.
jstring Java_coldcall_worker_CallTree_stop(JNIEnv *jni, jclass class, jthread thread) {
  listen(thread, JVMTI_DISABLE);
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out) return (*jni)->NewStringUTF(jni, "");
  for (Node *n = nodes + 1; n < nodes + count; n++) {
    jclass holder = NULL;
    char *type = NULL, *name = NULL;
    (*jvmti)->GetMethodDeclaringClass(jvmti, n->method, &holder);
    (*jvmti)->GetClassSignature(jvmti, holder, &type, NULL);
    (*jvmti)->GetMethodName(jvmti, n->method, &name, NULL, NULL);
    fprintf(out, "%d %d %llu %s %s\n", n->parent, n->bci, (unsigned long long)n->lines, type ? type : "?", name ? name : "?");
    (*jvmti)->Deallocate(jvmti, (unsigned char *)type);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
    (*jni)->DeleteLocalRef(jni, holder);
  }
  fclose(out);
  jstring result = (*jni)->NewStringUTF(jni, text);
  free(text);
  return result;
}

jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
  jvmtiCapabilities wanted = {.can_generate_method_entry_events = 1, .can_generate_method_exit_events = 1};
  jvmtiEventCallbacks callbacks = {.MethodEntry = entered, .MethodExit = exited};
  return (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) || (*jvmti)->AddCapabilities(jvmti, &wanted) ||
         (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
}
