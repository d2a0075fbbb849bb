#include "mods/xml.h"

#include <expat.h>

enum { DEPTH_LIMIT = 16, SIZE_LIMIT = 64 << 20 };

typedef struct Builder {
    XML_Parser parser;
    XmlElement *open[DEPTH_LIMIT + 1];
    unsigned depth; /* What lies deeper than the limit is left out. */
} Builder;

static void start_element(void *context, const char *name, const char **attributes) {
    Builder *builder = context;
    if (++builder->depth > DEPTH_LIMIT)
        return;
    XmlElement *parent = builder->open[builder->depth - 1];
    XmlElement element = {alloc_printf("%s", name),
                          .line = XML_GetCurrentLineNumber(builder->parser)};
    for (; *attributes; attributes++)
        array_push(&element.attributes, alloc_printf("%s", *attributes));
    array_push(&parent->children, element);
    builder->open[builder->depth] = &parent->children.items[parent->children.count - 1];
}

static void end_element(void *builder, const char *name) {
    (void)name;
    ((Builder *)builder)->depth--;
}

bool xml_parse(Bytes text, const char *path, XmlElement *top, Error *error) {
    if (text.size > SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "%s is larger than the limit of %d MiB", path,
                         SIZE_LIMIT >> 20);
    Builder builder = {XML_ParserCreate(NULL), .open = {top}};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    bool done =
        XML_Parse(builder.parser, (const char *)text.data, (int)text.size, true) == XML_STATUS_OK ||
        error_set(error, ERROR_DAMAGED, "%s:%lu: %s", path,
                  XML_GetCurrentLineNumber(builder.parser),
                  XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    return done;
}

void xml_free(XmlElement *element) {
    array_each(child, &element->children) xml_free(child);
    array_each(text, &element->attributes) free(*text);
    free(element->children.items);
    free((void *)element->attributes.items);
    free(element->name);
}

bool xml_is(const XmlElement *element, const char *name) {
    return !strcasecmp(element->name, name);
}

const char *xml_attribute(const XmlElement *element, const char *name, const char *otherwise) {
    for (size_t i = 0; i < element->attributes.count; i += 2)
        if (!strcasecmp(element->attributes.items[i], name))
            return element->attributes.items[i + 1];
    return otherwise;
}
