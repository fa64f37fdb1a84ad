#include "metadata/field_names.h"

FieldName name_field(const Recording *recording, Label class_name, uint32_t offset) {
    (void)recording;
    return (FieldName){NULL, class_name, offset, false};
}

FieldName name_static(const Recording *recording, Label class_name, uint32_t offset) {
    return name_field(recording, class_name, offset);
}

FieldName name_thread_static(const Recording *recording, uint32_t offset, uint64_t time) {
    (void)time;
    return name_field(recording, NO_LABEL, offset);
}

const NamingGaps *naming_gaps(const Recording *recording) {
    static const NamingGaps none;
    (void)recording;
    return &none;
}
