#include "../own_context.h"

#include <GL/glcorearb.h>
#include <glsort/glsort.h>

#include <stdio.h>

static int fail(const char* message) {
    puts(message);
    return 1;
}

int main(void) {
    if (!open_context()) return fail("no OpenGL 4.5 context");
    char message[256];
    glsort_sorter* sorter = NULL;
    if (glsort_create(get_proc, NULL, &sorter, message, sizeof message)) return fail(message);

    GLuint keys[] = {30, 10, 20};
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    ((PFNGLCREATEBUFFERSPROC)get_proc("glCreateBuffers"))(1, &desc.keys.buffer);
    ((PFNGLNAMEDBUFFERSTORAGEPROC)get_proc("glNamedBufferStorage"))(desc.keys.buffer, sizeof keys, keys, 0);
    desc.count = 3;
    if (glsort_sort(sorter, &desc)) return fail(glsort_message(sorter));
    ((PFNGLGETNAMEDBUFFERSUBDATAPROC)get_proc("glGetNamedBufferSubData"))(desc.keys.buffer, 0, sizeof keys,
                                                                          keys);
    glsort_destroy(sorter);
    return keys[0] == 10 && keys[1] == 20 && keys[2] == 30 ? 0 : fail("not sorted");
}
