/* What `clang -fplugin=` names. The plugin proper uses Clang's C++ interface, which changes with each major
 * version, and loading it into another version would crash. So this checks first, and then loads it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void VersionQuery(unsigned *major, unsigned *minor, unsigned *patch);

static const char anchor;

/* Clang gives a plugin no way to fail while it is being loaded. */
_Noreturn static void refuse(const char *reason, const char *detail) {
    fprintf(stderr, "error: Portico's plugin was built for Clang %d, %s%s\n", CLANG_MAJOR, reason, detail);
    exit(1);
}

__attribute__((constructor)) static void load(void) {
    VersionQuery *query;
    void *found = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    memcpy(&query, &found, sizeof query);
    if (!query) refuse("but this host is older than Clang 16, or does not use the shared libLLVM", "");
    unsigned major, minor, patch;
    query(&major, &minor, &patch);
    if (major != CLANG_MAJOR) {
        char version[40];
        snprintf(version, sizeof version, "%u.%u.%u", major, minor, patch);
        refuse("but this is Clang ", version);
    }

    Dl_info self;
    char *own = dladdr(&anchor, &self) ? realpath(self.dli_fname, NULL) : NULL, *path;
    if (!own || asprintf(&path, "%.*s/%s", (int)(strrchr(own, '/') - own), own, ACTION_FILE) < 0)
        refuse("but cannot find its own file", "");
    if (!dlopen(path, RTLD_NOW)) refuse("but cannot be loaded: ", dlerror());
    free(path);
    free(own);
}
