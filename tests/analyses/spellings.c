/* Compiler-made names as they are drawn, and the matcher for what a user types. */
#include "base/name_fit.h"
#include "base/readable.h"
#include "formats/short_names.h"
#include "support/fixture.h"

/* The raw names are from logs of Roslyn's and mcs's programs, in the order of a log. */
static const char *const names[][2] = {
    {"Server.<Accept>c__AnonStorey0", "closure in Server.Accept"},
    {"Server.<Accept>c__AnonStorey1", "closure #2 in Server.Accept"},
    {"Server/<Accept>c__AnonStorey1:.ctor ()", "closure #2 in Server.Accept:.ctor ()"},
    {"Server/<Accept>c__AnonStorey0:<>m__0 (object,System.EventArgs)", "lambda in Server:Accept"},
    {"Shop.Till.<Pay>c__async0", "async Shop.Till.Pay"},
    {"Shop.Till/<Pay>c__async0:MoveNext ()", "async Shop.Till:Pay"},
    {"Shop.Till/<Pay>c__async0/<Pay>c__AnonStorey3:<>m__0 ()", "lambda in Shop.Till:Pay"},
    {"Shop.Till.<Run>d__7", "async Shop.Till.Run"},
    {"Shop.Till/<Run>d__7:.ctor ()", "async Shop.Till.Run:.ctor ()"},
    {"Shop.Till.<Walk>d__8[]", "iterator Shop.Till.Walk[]"},
    {"Shop.Till/<Walk>d__8:.ctor (int)", "iterator Shop.Till.Walk:.ctor (int)"},
    {"Shop.Till/<Wait>d__9:MoveNext ()", "state machine of Shop.Till:Wait"},
    {"Shop.Till.<>c__DisplayClass6_0", "closure in Shop.Till.Close"},
    {"Shop.Till/<>c__DisplayClass6_1:<Close>b__0 ()", "lambda in Shop.Till:Close"},
    {"Shop.Till.<>c__DisplayClass9_0", "closure in Shop.Till"},
    {"Shop.Till.<>c", "cached delegates of Shop.Till"},
    {"Shop.Till/<>c/<<Fill>b__9_1>d:MoveNext ()", "async lambda in Shop.Till:Fill"},
    {"Shop.Till:<Fill>g__Count|9_2 (int)", "local function Count in Shop.Till:Fill"},
    {"Program:<<Main>$>b__0_0 ()", "lambda in Program:Main"},
    {"Cache`1<int>:<.cctor>m__0 (int)", "lambda in Cache`1:.cctor<int>"},
    {"Shelf.<System-Collections-Generic-IEnumerable<T>-GetEnumerator>d__7<Mark>",
     "state machine of Shelf.GetEnumerator<Mark>"},
    {"Rack.<System_Collections_Generic_IEnumerable<T>_GetEnumerator>c__Iterator0<Mark>",
     "iterator Rack.GetEnumerator<Mark>"},
    {"<>f__AnonymousType0<System.Int32,Shop.Mark>", "anonymous type<System.Int32,Shop.Mark>"},
    {"System.Collections.Generic.List<Server.<Accept>c__AnonStorey0>",
     "System.Collections.Generic.List<closure in Server.Accept>"},
    {"(wrapper runtime-invoke) <Module>:runtime_invoke_void__this__ (object)", NULL},
    {"System.Collections.Generic.Dictionary`2/Entry<string, Shop.Order>:.ctor (Shop.Order)", NULL}};

static void test_readable(void) {
    for (size_t i = 0; i < COUNT_OF(names); i++) learn_from_name(names[i][0]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_text(readable(names[i][0]), names[i][names[i][1] != NULL]);
    check_text(readable("In Shop.Till/<Run>d__7:MoveNext (), Shop.Till.<Run>d__7.order grew."),
               "In async Shop.Till:Run, async Shop.Till.Run.order grew.");
    CHECK(!make_readable("record with calls,callspec=M:Shop.Till/<Run>d__7:MoveNext"));
    check_text(brief_name("Shop.Till.<Run>d__7", 80), "async Till.Run");
    check_text(readable_field("<Keeper>k__BackingField"), "Keeper");
    check_text(readable_field("<>3__order"), "order");
    check_text(readable_field("CS$<>8__locals1"), "(outer scope)");
}

static void test_every_printed_spelling_fits(void) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t width = 8; width < 100; width++) {
            const char *name = names[i][0];
            const char *shown[] = {shorten_name(name, width), brief_name(name, width)};
            for (size_t k = 0; k < COUNT_OF(shown); k++) {
                subject("%s for %s", shown[k], name);
                CHECK(name_fit(name, shown[k]) >= FITS_SHORT && name_contains(name, shown[k]));
            }
        }
    }
}

static void test_fits(void) {
    static const struct {
        const char *name, *wanted;
        NameFit fit;
    } cases[] = {{"Shop.Till:Run<int> (string)", "Shop.Till:Run", FITS_FULL},
                 {"Shop.Till:Run<int> (string)", "Run", FITS_SHORT},
                 {"Shop.Till:Run<int> (string)", "ill:Ru", FITS_PART},
                 {"Shop.Till:Run<int> (string)", "Mall.Till:Run", FITS_NOT},
                 {"Shop.Till:Running ()", "Shop.Till:Run", FITS_PART},
                 {"System.List<Shop.Order>", "List<Order>", FITS_SHORT},
                 {"System.List<Shop.Order>[]", "List", FITS_PART},
                 {"Shop.Till.Drawer", "Shop.Till/Drawer", FITS_FULL},
                 {"Shop.Till.<Run>d__7", "async Shop.Till.Run", FITS_EXACTLY},
                 {"Shop.Till/<Run>d__7:MoveNext ()", "async Till.Run", FITS_SHORT},
                 {"Shop.Till/<Run>d__7:MoveNext ()", "Till:Run", FITS_PART},
                 {"Builder:Start<Shop.Till/<Run>d__7> ()", "Till:Run", FITS_NOT},
                 {"Server.<Accept>c__AnonStorey1", "closure in Server.Accept", FITS_NOT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        subject("%s for %s", cases[i].wanted, cases[i].name);
        CHECK(name_fit(cases[i].name, cases[i].wanted) == cases[i].fit);
    }
}

/* Any mix of these must be read without a fault, which a sanitizer would show. */
static void test_scraps(void) {
    static const char *const scraps[] = {"<",
                                         ">",
                                         "<>",
                                         "A",
                                         ".",
                                         "/",
                                         ":",
                                         "`1",
                                         " (",
                                         ")",
                                         "d",
                                         "c",
                                         "_",
                                         "d__1",
                                         "-",
                                         ":MoveNext",
                                         "b__2",
                                         "g__",
                                         "m__",
                                         "c__DisplayClass",
                                         "f__AnonymousType",
                                         ELLIPSIS};
    for (int round = 0; round < 20000; round++) {
        char text[256] = "";
        for (size_t count = random_below(14), length = 0; count; count--)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                       scraps[random_below(COUNT_OF(scraps))]);
        learn_from_name(text);
        subject("%s", text);
        CHECK(name_fit(text, readable(text)) == FITS_EXACTLY);
    }
}

int main(void) {
    test_readable();
    test_every_printed_spelling_fits();
    test_fits();
    test_scraps();
    release_arena();
    return finish("spellings");
}
