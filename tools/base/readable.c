#include "base/readable.h"

#include <ctype.h>
#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "base/units.h"

/* Brackets are matched by searching, so a longer text is left as it is. */
enum { LONGEST_TEXT = 4096 };

/* -- Parsing -- */

typedef struct Part {
    const char *text;
    int length;
} Part;

/* clang-format off */
typedef enum Made {
    NOT_MADE, CLOSURE, DELEGATES, ANONYMOUS, ASYNC, ITERATOR, MACHINE, /* classes */
    LAMBDA, LOCAL_FUNCTION                                             /* methods */
} Made;

/* What follows the brackets in "<Run>d__7". The first that fits decides. */
static const struct { const char *suffix; Made made; } suffixes[] = {
    {"c__AnonStorey", CLOSURE}, {"c__DisplayClass", CLOSURE}, {"c__async", ASYNC},
    {"c__Iterator", ITERATOR}, {"f__AnonymousType", ANONYMOUS}, {"__AnonType", ANONYMOUS},
    {"m__Finally", NOT_MADE}, {"m__", LAMBDA}, {"b__", LAMBDA}, {"g__", LOCAL_FUNCTION},
    {"d__", MACHINE}, {"d", ASYNC}, {"c__", DELEGATES}, {"c", DELEGATES}, {"O__", DELEGATES},
    {"O", DELEGATES}};

static const struct { const char *noun, *preposition; } words[] = {
    [NOT_MADE] = {"", ""}, [CLOSURE] = {"closure ", "in "}, [ANONYMOUS] = {"anonymous type ", ""},
    [DELEGATES] = {"cached delegates ", "of "}, [ASYNC] = {"async ", ""},
    [ITERATOR] = {"iterator ", ""}, [MACHINE] = {"state machine ", "of "},
    [LAMBDA] = {"lambda ", "in "}, [LOCAL_FUNCTION] = {"local function ", "in "}};
/* clang-format on */

typedef struct Piece {
    Made made;
    Part method, suffix; /* what is in the brackets, and after them */
} Piece;

typedef struct Name {
    Part outer;             /* the class that the programmer wrote, with its namespace */
    Piece class, member;    /* the innermost class and the method, if the compiler made them */
    Part method;            /* the innermost that any of them names */
    Piece inner;            /* what that is, if the compiler made it too */
    Part arguments;         /* of the class, with their brackets */
    bool is_method;         /* it is `member`, or the body of a state machine */
    const char *end, *rest; /* of all this, and of the class */
} Name;

static Part part_between(const char *text, const char *end) {
    return (Part){text, (int)(end - text)};
}

static const char *skip_word(const char *at, const char *also) {
    while (*at && (isalnum((unsigned char)*at) || *at & 0x80 || strchr(also, *at))) at++;
    return at;
}

/* Past the bracket that closes the one at the start; or that start, if there is none. */
static const char *skip_brackets(const char *start, char open, char close) {
    size_t depth = 0;
    for (const char *at = start; *start == open && *at; at++)
        if ((depth += (size_t)((*at == open) - (*at == close))) == 0) return at + 1;
    return start;
}

static Piece parse_piece(const char *text) {
    const char *after = skip_brackets(text, '<', '>');
    Piece piece = {.suffix = part_between(after, skip_word(after, "_|"))};
    for (size_t i = 0; after > text && i < COUNT_OF(suffixes); i++) {
        const char *suffix = suffixes[i].suffix;
        if (!starts_with(after, suffix) || (!suffix[1] && piece.suffix.length > 1)) continue;
        piece.made = suffixes[i].made;
        piece.method = part_between(text + 1, after - 1);
        break;
    }
    return piece;
}

static const char *end_of(Piece piece) {
    return skip_word(piece.suffix.text + piece.suffix.length, "`");
}

/* Outer, then any number of /<M>suffix, then <arguments>, then :<M>suffix (parameters). */
static Name parse_name(const char *text) {
    const char *at = skip_word(text, "_./`");
    bool is_nested = at > text && *at == '<' && strchr("./", at[-1]);
    Name name = {.outer = part_between(text, at - is_nested)};
    for (const char *next = is_nested || at == text ? at : NULL; next;) {
        Piece piece = parse_piece(next);
        if (!piece.made || piece.made >= LAMBDA) break;
        name.class = piece;
        if (piece.method.length) name.method = piece.method;
        at = end_of(piece);
        next = *at == '.' || *at == '/' ? at + 1 : NULL;
    }
    name.arguments = part_between(at, skip_brackets(at, '<', '>'));
    name.end = name.rest = at += name.arguments.length;
    if (*at != ':') return name;
    Piece member = parse_piece(at + 1);
    if (member.made >= LAMBDA) {
        name.member = member;
        if (member.method.length) name.method = member.method;
        at = skip_brackets(end_of(member), '<', '>');
    } else if (name.class.made >= ASYNC && starts_with(at, ":MoveNext")) {
        at += strlen(":MoveNext");
    } else {
        return name;
    }
    /* These parameters are not those of the method that is named, so they are left out. */
    const char *after_parameters = *at == ' ' ? skip_brackets(at + 1, '(', ')') : at;
    name.end = after_parameters > at + 1 ? after_parameters : at;
    name.is_method = true;
    return name;
}

/* Takes the next name of a text that has a made part, and leaves *text at its start. */
static bool find_name(const char **text, Name *name) {
    for (const char *at = *text; *at;) {
        /* An option for Mono has to stay as Mono spells it. */
        if (starts_with(at, "callspec=")) at += strcspn(at, " ");
        *name = parse_name(at);
        *text = at;
        if (name->class.made || name->member.made) return true;
        at = skip_word(at, "_./`");
        at += *at != '\0';
    }
    return false;
}

static bool may_have_names(const char *text) {
    const char *bracket = strchr(text, '<');
    return bracket && (strstr(bracket, "__") || strstr(bracket, "<>")) &&
           strlen(text) <= LONGEST_TEXT;
}

/* -- What the logs tell -- */

static struct Learned {
    Texts unread;
    KEYED(Part) closure_methods; /* empty if the logs disagree */
    Map machines;                /* to a bit for each of ASYNC and ITERATOR */
    Map numbers, namesakes;      /* by what a name is, and by how it reads */
} learned;

static uint64_t add_to_key(uint64_t key, Part part) {
    return hash_number(key) + (part.length ? hash_bytes(part.text, (size_t)part.length) : 0);
}

/* After the last of these characters, and before a backtick. */
static Part last_word(Part part, const char *separators) {
    if (!part.length) return part;
    const char *end = part.text + part.length, *start = end;
    while (start > part.text && !strchr(separators, start[-1])) start--;
    const char *backtick = memchr(start, '`', (size_t)(end - start));
    return part_between(start, backtick ? backtick : end);
}

/* Keys have no namespace, since names are drawn without one too. */
static uint64_t key_in_outer(const Name *name, Part part) {
    return add_to_key(add_to_key(0, last_word(name->outer, "./")), part);
}

/* The scopes of one method are c__DisplayClass6_0, c__DisplayClass6_1 and so on. */
static uint64_t key_of_closure(const Name *name) {
    Part suffix = name->class.suffix;
    const char *end = suffix.text + suffix.length;
    while (isdigit((unsigned char)end[-1])) end--;
    return key_in_outer(name, end[-1] == '_' ? part_between(suffix.text, end) : suffix);
}

static uint64_t key_of_machine(const Name *name) {
    return add_to_key(key_in_outer(name, name->class.suffix), last_word(name->method, ">"));
}

static bool are_equal(Part a, Part b) {
    return a.length == b.length && memcmp(a.text, b.text, (size_t)a.length) == 0;
}

static void learn_facts(const char *text) {
    bool is_of_builder = starts_with(text, "System.Runtime.CompilerServices.Async");
    Name name;
    for (const char *at = text; find_name(&at, &name); at = name.end) {
        Part method = name.member.method;
        if (name.class.made == CLOSURE && method.length) {
            Part *known = KEYED_ITEM(learned.closure_methods, key_of_closure(&name), method);
            if (!are_equal(*known, method)) known->length = 0;
        }
        if (name.class.made != MACHINE) continue;
        uint64_t *kinds = map_insert(&learned.machines, key_of_machine(&name));
        if (is_of_builder || starts_with(name.rest, ":SetStateMachine") ||
            starts_with(name.rest, ":.ctor ()"))
            *kinds |= 1u << ASYNC;
        if (starts_with(name.rest, ":System.") || starts_with(name.rest, ":.ctor (int)"))
            *kinds |= 1u << ITERATOR;
    }
}

void learn_from_name(const char *name) {
    if (may_have_names(name)) ARRAY_PUSH(learned.unread, copy_string(name));
}

void forget_learned_names(void) {
    learned = (struct Learned){0};
}

/* -- Rewriting -- */

typedef ARRAY(char) Characters;

static void append(Characters *out, Part part) {
    for (int i = 0; i < part.length; i++) ARRAY_PUSH(*out, part.text[i]);
}

static void append_text(Characters *out, const char *text) {
    append(out, (Part){text, (int)strlen(text)});
}

/* Roslyn names both kinds of state machine alike. */
static Made kind_of_class(const Name *name) {
    const uint64_t *kinds =
        name->class.made == MACHINE ? map_find(&learned.machines, key_of_machine(name)) : NULL;
    if (!kinds || !*kinds) return name->class.made;
    return *kinds >> ASYNC & 1 ? ASYNC : ITERATOR;
}

/* The method can be a made one itself, as in <<Fill>b__9_1>d, or be <Main>$. Returns the first. */
static Piece unwrap_method(Part *method) {
    Piece outermost = {0};
    while (method->length && *method->text == '<') {
        const char *after = skip_brackets(method->text, '<', '>');
        if (after == method->text) break;
        if (!outermost.made) outermost = parse_piece(method->text);
        *method = part_between(method->text + 1, after - 1);
    }
    /* The interface of an explicit implementation is left out. */
    *method = last_word(*method, ">-");
    if (method->length && *method->text == '_' && method->text[-1] == '>')
        *method = (Part){method->text + 1, method->length - 1};
    return outermost;
}

/* From 1, in the order of the logs, among the names that would otherwise read the same. */
static uint64_t number_of(const Name *name, Part kind, Part method) {
    uint64_t reading = add_to_key(key_in_outer(name, kind), method);
    uint64_t identity = add_to_key(add_to_key(reading, name->class.suffix), name->member.suffix);
    uint64_t *number = map_insert(&learned.numbers, add_to_key(identity, name->inner.suffix));
    if (!*number) *number = ++*map_insert(&learned.namesakes, reading);
    return *number;
}

/* Such as "async lambda #2 in ". Returns the method that the programmer wrote. */
static Part append_kind(Characters *out, Name *name) {
    Part method = name->method;
    const Part *of_closure = !method.length && name->class.made == CLOSURE
                                 ? KEYED_FIND(learned.closure_methods, key_of_closure(name))
                                 : NULL;
    size_t start = out->count;
    Made class = name->member.made ? NOT_MADE : kind_of_class(name);
    append_text(out, words[class].noun);
    if (of_closure) method = *of_closure;
    name->inner = unwrap_method(&method);
    Piece function = class >= ASYNC && name->inner.made >= LAMBDA ? name->inner : name->member;
    append_text(out, words[function.made].noun);
    if (function.made == LOCAL_FUNCTION) {
        const char *own_name = function.suffix.text + strlen("g__");
        append(out, part_between(own_name, skip_word(own_name, "_")));
        append_text(out, " ");
    }
    uint64_t number =
        number_of(name, (Part){out->items + start, (int)(out->count - start)}, method);
    if (number > 1) append_text(out, format_text("#%s ", format_count(number).text));
    if (class == ANONYMOUS) out->count--; /* its arguments follow at once */
    append_text(out, words[function.made ? function.made : class].preposition);
    return method;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level takes up some of LONGEST_TEXT */
static bool rewrite(Characters *out, const char *text) {
    Name name;
    const char *start = text, *at = text;
    for (; find_name(&at, &name); text = at = name.end) {
        append(out, part_between(text, at));
        Part method = append_kind(out, &name);
        append(out, name.outer);
        if (method.length && name.outer.length) append_text(out, name.is_method ? ":" : ".");
        append(out, method);
        char *arguments = format_text("%.*s", name.arguments.length, name.arguments.text);
        rewrite(out, arguments);
        release(arguments);
    }
    append_text(out, text);
    return text != start;
}

/* This is put off until a name is drawn, which most runs never do. */
static void read_learned_names(void) {
    Characters ignored = {0};
    for (size_t i = 0; i < learned.unread.count; i++) learn_facts(learned.unread.items[i]);
    for (size_t i = 0; i < learned.unread.count; i++, ignored.count = 0)
        rewrite(&ignored, learned.unread.items[i]);
    learned.unread.count = 0;
    release(ignored.items);
}

char *make_readable(const char *text) {
    Characters out = {0};
    if (!may_have_names(text)) return NULL;
    read_learned_names();
    bool has_changed = rewrite(&out, text);
    ARRAY_PUSH(out, '\0');
    if (has_changed) return out.items;
    release(out.items);
    return NULL;
}

const char *readable(const char *text) {
    const char *changed = make_readable(text);
    return changed ? changed : text;
}

/* -- Fields -- */

const char *readable_field(const char *name) {
    static const struct {
        const char *prefix, *meaning; /* NULL if that is the rest of the name */
    } rules[] = {{"<>4__this", "this"},
                 {"$this", "this"},
                 {"<>2__current", "(current)"},
                 {"$current", "(current)"},
                 {"CS$<>8__", "(outer scope)"},
                 {"<>8__", "(outer scope)"},
                 {"<>f__ref$", "(outer scope)"},
                 {"<>u__", "(awaiter)"},
                 {"$awaiter", "(awaiter)"},
                 {"<>t__builder", "(builder)"},
                 {"$builder", "(builder)"},
                 {"<>9__", "(cached delegate)"},
                 {"<>9", "(instance)"},
                 {"<>f__am$", "(cached delegate)"},
                 {"<>f__mg$", "(cached delegate)"},
                 {"<>7__wrap", "(temporary)"},
                 {"<>s__", "(temporary)"},
                 {"$locvar", "(temporary)"},
                 {"$stack", "(temporary)"},
                 {"<>3__", NULL},
                 {"<$>", NULL}};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (starts_with(name, rules[i].prefix))
            return rules[i].meaning ? rules[i].meaning : name + strlen(rules[i].prefix);
    /* A property's, a parameter's or a local's own name is in the brackets. */
    const char *close = *name == '<' ? strrchr(name, '>') : NULL;
    if (!close || close == name + 1) return name;
    if (name[1] >= '0' && name[1] <= '9') return "(cached delegate)";
    return format_text("%.*s", (int)(close - name - 1), name + 1);
}
