/* An XML file as a tree of elements, without its text. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/error.h"

typedef struct XmlElement XmlElement;
struct XmlElement {
    char *name;
    unsigned line;
    ARRAY(char *) attributes; /* Each name, and then its value. */
    ARRAY(XmlElement) children;
};

/* The document's element becomes the one child of `top`, which is to be freed in any case. */
bool xml_parse(Bytes text, const char *path, XmlElement *top, Error *error);
void xml_free(XmlElement *element);

bool xml_is(const XmlElement *element, const char *name);
const char *xml_attribute(const XmlElement *element, const char *name, const char *otherwise);
