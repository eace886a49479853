// Preloaded into a program, this stands between it and OpenGL as a GPU that is LAG frames behind.
// When the program ends, it prints how many writes went into buffers in flight, and how many into others.

#define _GNU_SOURCE
#include <GL/glx.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES = 4096, UNITS = 64 };

static long frame = 1, draws, finished; // finished is the last draw that a fence has shown to be done
static long lastRead[NAMES];            // by buffer: the last draw to read its present memory
static long unsafeWrites, patches;
static GLuint bufferOf[NAMES], onUnit[UNITS], onBinding[UNITS], written, unit;
static struct { long frame, draws; } fences[NAMES];
static long fenceCount;

static void *real(const char *name) {
    void *(*lookUp)(const char *) = dlsym(RTLD_NEXT, "glXGetProcAddressARB");
    return lookUp(name);
}

#define PASS_ON(name, ...) ((__typeof__(&name))real("gl" #name))(__VA_ARGS__)

static void ActiveTexture(GLenum texture) {
    unit = texture - GL_TEXTURE0;
    PASS_ON(ActiveTexture, texture);
}

static void BindTexture(GLenum target, GLuint texture) {
    if (target == GL_TEXTURE_BUFFER) onUnit[unit] = texture;
    PASS_ON(BindTexture, target, texture);
}

static void TexBuffer(GLenum target, GLenum format, GLuint buffer) {
    bufferOf[onUnit[unit]] = buffer;
    PASS_ON(TexBuffer, target, format, buffer);
}

static void BindBufferBase(GLenum target, GLuint binding, GLuint buffer) {
    onBinding[binding] = buffer;
    PASS_ON(BindBufferBase, target, binding, buffer);
}

static void BindBuffer(GLenum target, GLuint buffer) {
    written = buffer;
    PASS_ON(BindBuffer, target, buffer);
}

static void BufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    lastRead[written] = 0;
    PASS_ON(BufferData, target, size, data, usage);
}

static void BufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void *data) {
    unsafeWrites += lastRead[written] > finished;
    patches += lastRead[written] > 0 && lastRead[written] <= finished;
    PASS_ON(BufferSubData, target, offset, size, data);
}

static void DrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instances) {
    enum { SHADER_UNITS = 16 };
    draws++;
    for (int i = 0; i < SHADER_UNITS; i++) {
        lastRead[bufferOf[onUnit[i]]] = draws;
        lastRead[onBinding[i]] = draws;
    }
    PASS_ON(DrawElementsInstanced, mode, count, type, indices, instances);
}

static GLsync FenceSync(GLenum condition, GLbitfield flags) {
    fenceCount++;
    fences[fenceCount % NAMES].frame = frame;
    fences[fenceCount % NAMES].draws = draws;
    return (GLsync)fenceCount;
}

static GLenum ClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout) {
    long at = (long)sync % NAMES;
    if (timeout == 0 && frame < fences[at].frame + atoi(getenv("LAG"))) return GL_TIMEOUT_EXPIRED;
    if (fences[at].draws > finished) finished = fences[at].draws;
    return GL_CONDITION_SATISFIED;
}

static void DeleteSync(GLsync sync) {}

// A Go program ends without running C's exit handlers, so the count is printed as its context goes.
static void DeleteQueries(GLsizei count, const GLuint *queries) {
    printf("%ld unsafe, %ld patches\n", unsafeWrites, patches);
    fflush(stdout);
    PASS_ON(DeleteQueries, count, queries);
}

// Each frame starts with a clear.
static void Clear(GLbitfield buffers) {
    frame++;
    PASS_ON(Clear, buffers);
}

void (*glXGetProcAddress(const GLubyte *name))(void) {
#define OFFER(own) if (strcmp((const char *)name, "gl" #own) == 0) return (void (*)(void))own
    OFFER(ActiveTexture);
    OFFER(BindTexture);
    OFFER(TexBuffer);
    OFFER(BindBufferBase);
    OFFER(BindBuffer);
    OFFER(BufferData);
    OFFER(BufferSubData);
    OFFER(DrawElementsInstanced);
    OFFER(FenceSync);
    OFFER(ClientWaitSync);
    OFFER(DeleteSync);
    OFFER(DeleteQueries);
    OFFER(Clear);
    return real((const char *)name);
}
