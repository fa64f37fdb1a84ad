/* Leaks, warm-ups and noise, by the shapes that programs give them. */
#include "heap/course.h"
#include "support/fixture.h"

static const struct {
    const char *shape;
    Course course;
    size_t count;
    int64_t values[10];
} series[] = {
    {"a leak", COURSE_STEADY, 4, {10, 20, 30, 40}},
    {"a leak of one in two shots", COURSE_STEADY, 7, {0, 1, 1, 2, 2, 3, 3}},
    {"a small leak after a large load", COURSE_STEADY, 7, {1, 9000, 9010, 9020, 9030, 9040, 9050}},
    {"a leak under noise", COURSE_STEADY, 7, {100, 230, 210, 420, 400, 610, 700}},
    {"a leak after a passing peak", COURSE_UNCLEAR, 7, {900, 100, 110, 120, 130, 140, 150}},
    {"a leak after a long load", COURSE_UNCLEAR, 7, {0, 1000, 2000, 3000, 4000, 4010, 4020}},
    {"a list that doubles", COURSE_UNCLEAR, 8, {1, 2, 4, 4, 8, 8, 8, 8}},
    {"a cache that fills ever more slowly",
     COURSE_UNCLEAR,
     7,
     {0, 640, 960, 1120, 1200, 1240, 1260}},
    {"two shots", COURSE_UNCLEAR, 2, {10, 20}},
    {"a pool that is full", COURSE_SETTLED, 10, {0, 10, 20, 30, 40, 50, 60, 70, 70, 70}},
    {"a warm-up in three shots", COURSE_SETTLED, 3, {10, 500, 500}},
    {"a warm-up and noise", COURSE_SETTLED, 7, {10, 5000, 5020, 5010, 5040, 5045, 5043}},
    {"noise that is up at each third", COURSE_FLAT, 7, {100, 160, 105, 170, 110, 40, 115}},
    {"no change", COURSE_FLAT, 3, {5, 5, 5}},
    {"one shot", COURSE_FLAT, 1, {5}}};

int main(void) {
    const size_t positions[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    int64_t rate;
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        subject("%s", series[i].shape);
        CHECK(course_of((Sizes){series[i].values, positions}, series[i].count - 1, &rate) ==
              series[i].course);
    }
    subject("the rate of a leak leaves out the load");
    course_of((Sizes){(const int64_t[]){1, 9000, 9010, 9020}, positions}, 3, &rate);
    CHECK(rate == 10);
    subject("the rate is for one shot, however many are passed over");
    course_of((Sizes){(const int64_t[]){0, 60, 130, 190}, (const size_t[]){0, 6, 13, 19}}, 3,
              &rate);
    CHECK(rate == 10);
    return finish("course");
}
