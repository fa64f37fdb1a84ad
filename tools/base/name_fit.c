#include "base/name_fit.h"

#include <ctype.h>
#include <string.h>

#include "base/readable.h"

/* The '>' of an arrow closes nothing. */
size_t depth_after(const char *at, const char *name, size_t depth) {
    bool opens = *at == '<' || (*at == '(' && at > name);
    bool closes = (*at == '>' && at > name && at[-1] != '-') || *at == ')';
    return opens ? depth + 1 : closes && depth ? depth - 1 : depth;
}

/* A namespace is a word that a dot and a letter follow, which spares "Type:.ctor". */
void drop_namespaces(char *name, size_t least_depth) {
    char *source = copy_string(name), *out = name, *word = name;
    size_t depth = 0;
    for (const char *at = source; *at; at++) {
        depth = depth_after(at, source, depth);
        if (*at == '.' && out > word && isalpha((unsigned char)at[1]) && depth >= least_depth) {
            out = word;
            continue;
        }
        *out++ = *at;
        if (!isalnum((unsigned char)*at) && *at != '_' && !(*at & 0x80)) word = out;
    }
    *out = 0;
    release(source);
}

/* -- Matching one spelling -- */

/* Spaces do not count. A nested class is spelled with a dot, and in a method with a slash; and a
   readable class and its method differ only in the colon. */
static char *plain_spelling(const char *text, bool is_readable) {
    char *plain = copy_string(text), *out = plain;
    for (; *text; text++)
        if (*text == '/' || (*text == ':' && is_readable))
            *out++ = '.';
        else if (*text != ' ')
            *out++ = *text;
    *out = 0;
    return plain;
}

/* Whether a name may end here, because only its type arguments, parameters or a remark follow. */
static bool may_end_at(const char *rest) {
    if (*rest == '<') return !ends_with(rest, "[]") && !ends_with(rest, ",]");
    return !*rest || *rest == '(' || starts_with(rest, "[name");
}

/* An ellipsis in `wanted` stands for anything. With `is_whole`, it has to span the name. */
static bool matches_pieces(const char *name, const char *wanted, bool is_whole) {
    for (bool is_anchored = is_whole;; is_anchored = false) {
        const char *gap = strstr(wanted, ELLIPSIS);
        size_t length = gap ? (size_t)(gap - wanted) : strlen(wanted);
        while (strncmp(name, wanted, length) != 0 ||
               (is_whole && !gap && !may_end_at(name + length)))
            if (is_anchored || !*name++) return false;
        if (!gap) return true;
        name += length;
        wanted = gap + strlen(ELLIPSIS);
    }
}

/* A raw name may also lose its start, up to any dot or colon outside brackets. A readable one may
   not, or "Run" would mean the lambdas in Run too. */
static NameFit fit_whole(const char *spelling, const char *wanted, bool is_readable) {
    char *name = plain_spelling(spelling, is_readable),
         *plain = plain_spelling(wanted, is_readable);
    NameFit fit = matches_pieces(name, plain, true) ? FITS_FULL : FITS_NOT;
    bool has_gap = strstr(plain, ELLIPSIS);
    size_t depth = 0;
    for (const char *at = name; *at && *at != '(' && !fit && !is_readable && !has_gap; at++) {
        depth = depth_after(at, name, depth);
        if (!depth && strchr(".:", *at) && matches_pieces(at + 1, plain, true)) fit = FITS_SHORT;
    }
    /* A class stands for its methods, but a method is not found in a type argument. */
    if (!fit && is_readable && !strchr(wanted, ':') && matches_pieces(name, plain, false))
        fit = FITS_PART;
    release(name);
    release(plain);
    return has_gap ? LESSER(fit, FITS_SHORT) : fit;
}

static NameFit fit_spelling(const char *spelling, const char *wanted, bool is_readable) {
    if (strcmp(spelling, wanted) == 0) return FITS_EXACTLY;
    NameFit fit = fit_whole(spelling, wanted, is_readable);
    return !fit && matches_pieces(spelling, wanted, false) ? FITS_PART : fit;
}

/* -- Matching all of them -- */

NameFit name_fit(const char *name, const char *wanted) {
    enum { WHOLE = 2, WITHOUT_INNER_NAMESPACES = 1, WITHOUT_NAMESPACES = 0 };
    char *raw = copy_string(name);
    NameFit best = FITS_NOT;
    for (int form = WHOLE; form >= WITHOUT_NAMESPACES && best < FITS_SHORT; form--) {
        if (form != WHOLE) drop_namespaces(raw, form == WITHOUT_INNER_NAMESPACES);
        char *text = make_readable(raw);
        NameFit of_raw = fit_spelling(raw, wanted, false);
        NameFit of_text = text ? fit_spelling(text, wanted, true) : FITS_NOT;
        NameFit fit = LESSER(GREATER(of_raw, of_text), form == WHOLE ? FITS_EXACTLY : FITS_SHORT);
        best = GREATER(best, fit);
        release(text);
    }
    release(raw);
    return best;
}

Texts best_fits(Texts names, const char *wanted, NameFit least) {
    Texts best = {0};
    for (size_t i = 0; i < names.count; i++) {
        NameFit fit = name_fit(names.items[i], wanted);
        if (fit > least) best.count = 0;
        if (fit >= least) ARRAY_PUSH(best, names.items[i]);
        least = GREATER(least, fit);
    }
    return best;
}

/* Namespaces are dropped only after a space or a bracket, so a plain word gains nothing by that. */
bool name_contains(const char *name, const char *wanted) {
    if (strstr(name, wanted)) return true;
    bool is_plain_word = !strpbrk(wanted, " <(,") && !strstr(wanted, ELLIPSIS);
    if (is_plain_word && !strstr(name, "__") && !strstr(name, "<>")) return false;
    return name_fit(name, wanted) != FITS_NOT;
}
