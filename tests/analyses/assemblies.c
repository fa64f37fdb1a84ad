/* Which code is the user's, and when a method's name is in doubt. */
#include "support/fixture.h"

#define MICROSOFT "b77a5c561934e089"
#define MONO "0738eb9f132ed756"

/* An image with its assembly, and one class, whose name is that of the assembly and then ".Type".
 */
static void load(Fixture *fixture, int id, const char *path, const char *name, const char *key) {
    if (!fixture->log.size) encode(&fixture->log, "header:17 buffer:1:0");
    encode(&fixture->log, "22 u:1 02 s:%d t:%s t:MVID%d", id, path, id);
    encode(&fixture->log, "22 u:1 03 s:%d s:%d t:%s,%%20PublicKeyToken=%s", id, id, name, key);
    encode(&fixture->log, "22 u:1 01 s:%d s:%d t:%s.Type", id, id, name);
}

static void add_vtable(Fixture *fixture, int id) {
    encode(&fixture->log, "22 u:1 07 s:%d s:0 s:%d", 100 + id, id);
}

static void unload(Fixture *fixture, int id) {
    encode(&fixture->log, "42 u:1 02 s:%d t:unloaded", id);
}

/* Checks the names of the assemblies that are the user's, by a method of each. */
static void check_own(Fixture *fixture, const char *expected) {
    const Assemblies *assemblies = &fixture_survey(fixture)->assemblies;
    const char *own = "";
    for (size_t i = 0; i < assemblies->loads.images.count; i++) {
        const char *name = assemblies->loads.images.items[i].name;
        if (!is_in_library(assemblies, format_text("%s.Type/Inner:Run ()", name)))
            own = format_text("%s%s%s", own, *own ? " " : "", name);
    }
    check_text(own, expected);
    fixture_free(fixture);
    *fixture = (Fixture){0};
}

static void test_users_code(void) {
    Fixture fixture = {0};
    load(&fixture, 1, "/bin/Shop.exe", "Shop", "null");
    load(&fixture, 2, "/lib/mscorlib.dll", "mscorlib", MICROSOFT);
    load(&fixture, 3, "/bin/Newtonsoft.Json.dll", "Newtonsoft.Json", "30ad4fe6b2a6aeed");
    load(&fixture, 4, "/bin/UnityEngine.dll", "UnityEngine", "null");
    load(&fixture, 5, "data-0x55aa", "Plugin", "null");
    check_own(&fixture, "Shop Plugin");

    load(&fixture, 1, "C:\\bin\\csc.exe", "csc", "31bf3856ad364e35");
    load(&fixture, 2, "C:\\bin\\Microsoft.Compiler.dll", "Microsoft.Compiler", "31bf3856ad364e35");
    load(&fixture, 3, "C:\\bin\\Helper.dll", "Helper", "null");
    check_own(&fixture, "csc Microsoft.Compiler");

    load(&fixture, 1, "System.Private.CoreLib.dll", "System.Private.CoreLib", "7cec85d7bea7798e");
    load(&fixture, 2, "Java.Interop.dll", "Java.Interop", "84e04ff9cfb79065");
    load(&fixture, 3, "Board.dll", "Board", "1111222233334444");
    load(&fixture, 4, "Markdig.dll", "Markdig", "null");
    check_own(&fixture, "Board");

    load(&fixture, 1, "/lib/xsp4.exe", "xsp4", MONO);
    load(&fixture, 2, "/lib/WebServer.dll", "WebServer", MONO);
    load(&fixture, 3, "/tmp/App_Web.dll", "App_Web", "null");
    check_own(&fixture, "xsp4 App_Web");
}

static void test_unloads(void) {
    Fixture fixture = {0};
    load(&fixture, 1, "/lib/System.dll", "System", MICROSOFT);
    add_vtable(&fixture, 1);
    load(&fixture, 2, "/lib/api/System.dll", "System", MICROSOFT); /* only inspected */
    load(&fixture, 3, "/bin/Plugin.dll", "Plugin", "null");
    add_vtable(&fixture, 3);
    unload(&fixture, 2);
    unload(&fixture, 3); /* at time 13 */
    load(&fixture, 3, "/bin/Next.dll", "Next", "null");
    add_vtable(&fixture, 3);
    unload(&fixture, 3); /* and nothing takes its place */
    const Assemblies *assemblies = &fixture_survey(&fixture)->assemblies;
    CHECK(next_unload(assemblies, "System.Type:Run ()", 0) == UINT64_MAX);
    CHECK(next_unload(assemblies, "Plugin.Type:Run ()", 0) == 13);
    CHECK(next_unload(assemblies, "Next.Type:Run ()", 0) == UINT64_MAX);
    fixture_free(&fixture);
}

int main(void) {
    test_users_code();
    test_unloads();
    return finish("assemblies");
}
