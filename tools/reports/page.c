#include "reports/page.h"

#include "formats/html.h"
#include "reports/sites.h"

/* The detail of a page is its number of rows, and these go with each. */
enum { NODES_A_ROW = 20, POINTS_A_ROW = 20, LARGEST_PAGE = 4900000 };

/* A page with what is worked out once, whatever the detail. */
typedef struct Drawing {
    const Page *page;
    SizeTree trees[SECTION_COUNT];
    uint64_t nonce;
} Drawing;

/* A node for each stack, at its StackId. An allocation's class is one more frame. */
static SizeTree flames_of(const Profile *profile) {
    const Stacks *stacks = &profile->stacks;
    SizeTree tree = {0};
    ARRAY_PUSH(tree, (SizeNode){.name = "all"});
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame frame = stack_top(stacks, stack);
        ARRAY_PUSH(tree, (SizeNode){frame.caller, stack_method_text(stacks, stack),
                                    .is_marked = frame.own == frame.method});
    }
    size_t no_site = tree.count;
    ARRAY_PUSH(tree, (SizeNode){.name = site_text(profile->recording, NO_LABEL)});
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        size_t index = row->key ? row->key : no_site;
        if (row->subkey) {
            ARRAY_PUSH(tree, (SizeNode){index, .name = label_text(stacks->labels, row->subkey)});
            index = tree.count - 1;
            tree.items[index].count = row->sums.count;
        }
        tree.items[index].size = add_capped(tree.items[index].size, row->sums.amount);
    }
    for (size_t i = tree.count; i-- > 1;) {
        SizeNode *parent = &tree.items[tree.items[i].parent];
        parent->size = add_capped(parent->size, tree.items[i].size);
    }
    return tree;
}

static void write_flames(Json *json, const Drawing *drawing, SectionId section, size_t rows) {
    static const char *const units[PROFILE_KIND_COUNT] = {"bytes", "samples", "nanoseconds"};
    const Page *page = drawing->page;
    json_begin_object(json, "flames");
    json_string(json, "unit",
                units[(section == SECTION_CPU ? page->cpu : page->allocations)->kind]);
    write_size_tree(json, "tree", &drawing->trees[section], rows * NODES_A_ROW);
    json_end_object(json);
}

static void write_section(Json *json, const Drawing *drawing, SectionId section, size_t rows) {
    const Page *page = drawing->page;
    json_begin_object(json, NULL);
    json_string(json, "command", section_command(section));
    json_string(json, "title", section_title(section));
    html_document(json, "blocks", &page->overview->sections[section].document, rows);
    if (section == SECTION_HEAP)
        write_size_tree(json, "tree", &drawing->trees[section], rows * NODES_A_ROW);
    else if (drawing->trees[section].count)
        write_flames(json, drawing, section, rows);
    if (section == (page->overview->sections[SECTION_TREND].document.blocks.count ? SECTION_TREND
                                                                                  : SECTION_GROWTH))
        write_page_trend(json, "trend", page->trend, rows);
    json_end_object(json);
}

static void write_findings(Json *json, const Overview *overview) {
    json_begin_array(json, "findings");
    for (size_t i = 0; i < overview->leads.count; i++) {
        const Lead *lead = &overview->leads.items[i];
        json_begin_object(json, NULL);
        json_string(json, "command", section_command(lead->section));
        html_string(json, "text", lead->text);
        json_end_object(json);
    }
    json_end_array(json);
}

/* Without its folders, to serve as a title. */
static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

/* Returns the size. With no file, that is all it does. */
static uint64_t draw(FILE *out, const Drawing *drawing, size_t rows) {
    const Overview *overview = drawing->page->overview;
    const Recording *recording = overview->recording;
    Json *json = &(Json){.out.file = out, .is_in_html = true};
    html_begin(&json->out, drawing->nonce);
    json_begin_object(json, NULL);
    html_string(json, "name", file_name(recording->name));
    html_string(json, "options", recording->header.options.data);
    json_unsigned(json, "size", recording->size);
    json_unsigned(json, "length", recording_length(recording));
    write_findings(json, overview);
    out_unanswered(&(Out){.json = json}, recording);
    write_page_timeline(json, "timeline", drawing->page, rows * POINTS_A_ROW);
    json_begin_array(json, "sections");
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        if (overview->sections[section].document.blocks.count)
            write_section(json, drawing, section, rows);
    json_end_array(json);
    json_end_object(json);
    html_end(&json->out, drawing->nonce);
    return json->out.passed;
}

void write_page(FILE *out, const Page *page, uint64_t nonce) {
    Drawing drawing = {.page = page, .nonce = nonce};
    size_t rows = PAGE_ROWS;
    if (page->trend->shot_count) drawing.trees[SECTION_HEAP] = tree_of_heap(page->heap);
    if (page->cpu) drawing.trees[SECTION_CPU] = flames_of(page->cpu);
    if (page->allocations) drawing.trees[SECTION_ALLOC] = flames_of(page->allocations);
    while (rows > 1 && draw(NULL, &drawing, rows) > LARGEST_PAGE) rows /= 2;
    draw(out, &drawing, rows);
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        release(drawing.trees[section].items);
}
