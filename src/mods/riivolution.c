/* Riivolution's XML: options choose patches, which change a disc's files and the game's memory. */
#include "base/file.h"
#include "base/log.h"
#include "formats/hex.h"
#include "mods/internal.h"
#include "mods/xml.h"

#include <ctype.h>
#include <dirent.h>
#include <libgen.h>
#include <unistd.h>

enum { FILE_LIMIT = 1 << 30, VALUE_LIMIT = 64 << 20 };

typedef struct Run {
    Applying *applying;
    const XmlElement *document, *options;
    const DiscInfo *disc;
    char *card, *home; /* What stands for the SD card, and the folder of the XML file. */
    const XmlElement *macro, *option, *choice, *reference; /* Each may have parameters. */
    char *root;                                            /* Of the patch. */
    const XmlElement *element;                             /* The one being applied. */
    bool chose;
    ModOptions *listed;  /* If not NULL, options are only added to it. */
    ARRAY(char *) texts; /* Freed at the end. */
} Run;

#define refuse(run, ...) error_set((run)->applying->error, ERROR_DAMAGED, __VA_ARGS__)

static char *keep(Run *run, char *text) {
    array_push(&run->texts, text);
    return text;
}

static const char *parameter(Run *run, const char *name) {
    static const struct {
        const char *name;
        int start, length;
    } parts[] = {{"__gameid", 0, 3}, {"__region", 3, 1}, {"__maker", 4, 2}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!strcmp(name, parts[i].name))
            return keep(run, alloc_printf("%.*s", parts[i].length, run->disc->id + parts[i].start));
    const XmlElement *scopes[] = {run->reference, run->choice, run->macro, run->option};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        array_each(child, &scopes[i]->children) {
            if (xml_is(child, "param") && !strcmp(xml_attribute(child, "name", ""), name))
                return xml_attribute(child, "value", "");
        }
    return "";
}

/* With each {$name} replaced. */
static char *expand(Run *run, const char *text) {
    ByteBuffer result = {0};
    for (const char *open, *close; (open = strstr(text, "{$")) && (close = strchr(open, '}'));
         text = close + 1) {
        const char *value =
            parameter(run, keep(run, alloc_printf("%.*s", (int)(close - open - 2), open + 2)));
        buffer_append(&result, text, open - text);
        buffer_append(&result, value, strlen(value));
    }
    buffer_append(&result, text, strlen(text) + 1);
    return keep(run, (char *)result.items);
}

static char *text_of(Run *run, const char *name) {
    return expand(run, xml_attribute(run->element, name, ""));
}

static bool flag_of(const Run *run, const char *name, bool otherwise) {
    const char *text = xml_attribute(run->element, name, "");
    return *text ? strchr("1tTyY", *text) != NULL : otherwise;
}

static bool number_of(Run *run, const char *name, uint32_t *number) {
    char *text = text_of(run, name), *end;
    unsigned long long value = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
    *number = value;
    return (!*end && value <= UINT32_MAX) ||
           refuse(run, "%s is a number such as 0x80001800, not '%s'", name, text);
}

static bool bytes_of(Run *run, const char *name, ByteBuffer *bytes) {
    const char *text = text_of(run, name);
    text += strncasecmp(text, "0x", 2) ? 0 : 2;
    return hex_decode(bytes_of_text(text), bytes) ||
           refuse(run, "%s is pairs of hexadecimal digits, not '%s'", name, text);
}

/* An SD card tells no letter cases apart. */
static char *descend(Run *run, const char *folder, const char *name) {
    char *path = keep(run, alloc_printf("%s/%s", folder, name));
    DIR *listing = access(path, F_OK) ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (!strcasecmp(entry->d_name, name))
            path = keep(run, alloc_printf("%s/%s", folder, entry->d_name));
    if (listing)
        closedir(listing);
    return path;
}

static char *locate(Run *run, char *from, char *text) {
    char *path = *text == '/' || *text == '\\' ? run->card : from, *rest;
    for (const char *name; (name = strtok_r(text, "/\\", &rest)); text = NULL)
        path = descend(run, path, name);
    return path;
}

static bool splice(Run *run, DiscNode *file, const char *path, uint32_t size) {
    Error *error = run->applying->error;
    uint32_t offset, skip, length;
    if (!number_of(run, "offset", &offset) || !number_of(run, "fileoffset", &skip) ||
        !number_of(run, "length", &length))
        return false;
    bool resizes = flag_of(run, "resize", true);
    if (resizes && !offset && !skip && !length) {
        disc_edit_set_path(file, path, size);
        return true;
    }
    offset &= ~3U; /* The drive counts in words. */
    skip = MIN(skip, size);
    uint64_t end = (uint64_t)offset + (length ? length : size - skip);
    if (end > FILE_LIMIT)
        return refuse(run, "a file that is changed in part has at most %d MiB", FILE_LIMIT >> 20);
    Bytes part = {0};
    ByteBuffer bytes = {0};
    bool done = file_read(path, FILE_LIMIT, &part, error) &&
                (part.size == size || refuse(run, "%s changed as it was read", path)) &&
                disc_edit_read(run->applying->edit, file, &bytes, error);
    if (done) {
        size_t kept = MAX(bytes.count, end);
        buffer_extend(&bytes, kept - bytes.count);
        memset(bytes.items + offset, 0, end - offset);
        memcpy(bytes.items + offset, part.data + skip, MIN(end - offset, size - skip));
        bytes.count = resizes ? end : kept;
    }
    disc_edit_set_bytes(file, bytes);
    file_free(&part);
    return done;
}

/* A name with no slash in front is looked for in every folder. */
static bool patch_file(Run *run, const char *on_disc, const char *path) {
    Applying *applying = run->applying;
    uint32_t size;
    if (!files_measure(path, run->card, &size, applying->error))
        return false;
    DiscNode *file = strchr(on_disc, '/') ? disc_edit_find(applying->edit, on_disc)
                     : !strcasecmp(on_disc, "main.dol")
                         ? disc_edit_program(applying->edit)
                         : disc_edit_find_name(applying->edit, on_disc);
    if (!file && strchr(on_disc, '/') && flag_of(run, "create", false)) {
        file = disc_edit_create(applying->edit, on_disc, applying->error);
        if (!file)
            return false;
    }
    if (!file || file->is_folder)
        return true;
    files_claim(applying, file);
    return splice(run, file, path, size);
}

/* Mods list files for every region and language, and bring only some. */
static char *find_external(Run *run) {
    char *path = locate(run, run->root, text_of(run, "external"));
    if (!access(path, F_OK))
        return path;
    log_once(LOG_NOTICE, "%s:%u: there is no %s; what is absent is left out",
             run->applying->mod->path, run->element->line, path);
    return NULL;
}

static bool apply_file(Run *run) {
    const char *path = find_external(run);
    return !path || patch_file(run, text_of(run, "disc"), path);
}

static bool visit_file(void *context, const char *path, const char *name) {
    Run *run = context;
    const char *folder = text_of(run, "disc"), *slash = strrchr(name, '/');
    return patch_file(run,
                      *folder ? keep(run, alloc_printf("%s/%s", folder, name))
                      : slash ? slash + 1
                              : name,
                      path);
}

static bool apply_folder(Run *run) {
    const char *path = find_external(run);
    if (path && !file_is_within(path, run->card))
        return refuse(run, "%s leads out of the mod's folder", path);
    return !path ||
           files_each(path, flag_of(run, "recursive", true), visit_file, run, run->applying->error);
}

static bool read_value(Run *run, ByteBuffer *value) {
    char *name = text_of(run, "valuefile");
    if (!*name)
        return bytes_of(run, "value", value);
    const char *path = locate(run, run->root, name);
    uint32_t size;
    Bytes file = {0};
    bool done = files_measure(path, run->card, &size, run->applying->error) &&
                file_read(path, VALUE_LIMIT, &file, run->applying->error);
    buffer_append(value, file.data, file.size);
    file_free(&file);
    return done;
}

static bool apply_memory(Run *run) {
    Poke poke = {flag_of(run, "ocarina", false)  ? POKE_HOOK
                 : flag_of(run, "search", false) ? POKE_SEARCH
                                                 : POKE_AT,
                 .owner = alloc_printf("%s", run->applying->mod->name)};
    bool done = number_of(run, "offset", &poke.address) &&
                number_of(run, "align", &poke.alignment) && read_value(run, &poke.value) &&
                bytes_of(run, "original", &poke.original) &&
                (poke.kind != POKE_SEARCH || poke.original.count ||
                 refuse(run, "a search needs the original bytes")) &&
                (poke.kind == POKE_SEARCH || *text_of(run, "offset") ||
                 refuse(run, "a patch to memory needs an offset"));
    poke.address |= 0x80000000;
    poke.alignment = MAX(poke.alignment, 1U);
    array_push(&run->applying->mods->pokes, poke);
    return done;
}

static bool apply_savegame(Run *run) {
    const char *path = locate(run, run->root, text_of(run, "external"));
    return saves_redirect(run->applying, path + strlen(run->card), flag_of(run, "clone", true));
}

static bool apply_patch(Run *run, const XmlElement *patch) {
    run->root =
        locate(run, run->home,
               expand(run, xml_attribute(patch, "root", xml_attribute(run->document, "root", ""))));
    array_each(element, &patch->children) {
        run->element = element;
        if ((xml_is(element, "file") && !apply_file(run)) ||
            (xml_is(element, "folder") && !apply_folder(run)) ||
            (xml_is(element, "memory") && !apply_memory(run)) ||
            (xml_is(element, "savegame") && !apply_savegame(run)))
            return false;
    }
    return true;
}

static bool apply_choice(Run *run) {
    run->chose = true;
    array_each(reference, &run->choice->children) {
        const char *id = xml_attribute(reference, "id", "");
        bool found = false;
        if (!xml_is(reference, "patch"))
            continue;
        run->reference = reference;
        array_each(patch, &run->document->children) {
            if (!xml_is(patch, "patch") || strcmp(id, xml_attribute(patch, "id", "")) != 0)
                continue;
            found = true;
            if (!apply_patch(run, patch))
                return false;
        }
        if (!found)
            log_notice("%s:%u: no patch has the id '%s'", run->applying->mod->path, reference->line,
                       id);
    }
    return true;
}

/* Blanks make no difference to a name, and those at its end would not last in a user's file. */
static char *trimmed(const char *name) {
    size_t length = strlen(name);
    while (length && isblank((unsigned char)name[length - 1]))
        length--;
    return alloc_printf("%.*s", (int)length, name);
}

/* One with a single choice is a plain switch. */
static void list_option(Run *run, const XmlElement *element, const char *name, const char *wanted,
                        unsigned long number) {
    size_t count = 0;
    array_each(child, &element->children) count += xml_is(child, "choice");
    ModOption option = {trimmed(name), .on = number && (wanted || number <= count)};
    array_each(choice, &element->children) {
        const char *label = xml_attribute(choice, "name", "");
        if (count > 1 && xml_is(choice, "choice"))
            array_push(&option.values, (ModValue){trimmed(label), trimmed(label)});
    }
    if (option.on && count > 1)
        option.value = trimmed(wanted ? wanted : option.values.items[number - 1].word);
    array_push(run->listed, option);
}

/* Choices count from 1, and 0 is none. `macro` gives the name, and may be the option. */
static bool apply_option(Run *run, const XmlElement *option, const XmlElement *macro) {
    const char *name = xml_attribute(macro, "name", ""), *wanted = NULL;
    const ModSwitch *set = applying_switch(run->applying, name, &wanted);
    unsigned long number = strtoul(xml_attribute(option, "default", "0"), NULL, 10), index = 0;
    number = !set ? number : set->on ? MAX(number, 1UL) : 0;
    if (run->listed)
        list_option(run, option, name, wanted, number);
    if (run->listed || !number)
        return true;
    run->element = run->option = option;
    run->macro = macro;
    array_each(choice, &option->children) {
        run->choice = choice;
        if (xml_is(choice, "choice") &&
            (wanted ? mod_names_match(wanted, xml_attribute(choice, "name", ""))
                    : ++index == number))
            return apply_choice(run);
    }
    return !wanted || refuse(run, "the option '%s' has no choice '%s'", name, wanted);
}

/* Macros with an option's id stand in its place, each with a name and parameters of its own. */
static bool apply_each_use(Run *run, const XmlElement *option) {
    const char *id = xml_attribute(option, "id", NULL);
    bool has_macro = false;
    array_each(macro, &run->options->children) {
        if (!id || !xml_is(macro, "macro") || strcmp(xml_attribute(macro, "id", ""), id) != 0)
            continue;
        has_macro = true;
        if (!apply_option(run, option, macro))
            return false;
    }
    return has_macro || apply_option(run, option, option);
}

static bool apply_options(Run *run, const XmlElement *parent) {
    if (parent == run->document || xml_is(parent, "options"))
        run->options = parent;
    array_each(child, &parent->children) {
        if (!(xml_is(child, "option") ? apply_each_use : apply_options)(run, child))
            return false;
    }
    return true;
}

static bool starts_with(const char *text, const char *start) {
    return !strncasecmp(text, start, strlen(start));
}

static bool check_game(Run *run, const XmlElement *id) {
    const DiscInfo *disc = run->disc;
    const char *number = xml_attribute(id, "disc", NULL);
    const char *revision = xml_attribute(id, "version", NULL);
    bool has_region = !id->children.count;
    array_each(region, &id->children) {
        has_region |= toupper(*xml_attribute(region, "type", "")) == disc->id[3];
    }
    run->element = id;
    if (!starts_with(disc->id, xml_attribute(id, "game", "")) ||
        !starts_with(disc->id + 4, xml_attribute(id, "developer", "")))
        return refuse(run, "the mod is for the game %s, and this is %s",
                      xml_attribute(id, "game", ""), disc->id);
    return (has_region && (!number || strtol(number, NULL, 10) == disc->number) &&
            (!revision || strtol(revision, NULL, 10) == disc->revision)) ||
           refuse(run, "the mod is for another region, disc or revision of %s", disc->id);
}

static bool apply_document(Run *run) {
    array_each(child, &run->document->children) {
        if (xml_is(child, "id") && !check_game(run, child))
            return false;
    }
    if (!apply_options(run, run->document))
        return false;
    if (!run->chose)
        log_notice("%s has no option on; choose one with --enable NAME", run->applying->mod->path);
    return true;
}

bool riivolution_apply(Applying *applying, Bytes text) {
    const char *path = applying->mod->path;
    XmlElement top = {0};
    Run run = {.applying = applying};
    char *real = keep(&run, realpath(path, NULL));
    bool done = (real || error_from_errno(applying->error, path)) &&
                xml_parse(text, path, &top, applying->error) && files_begin(applying);
    if (done) {
        run.element = run.document = top.children.items;
        run.disc = disc_info(applying->game->discs[0]);
        run.card = run.home = dirname(real);
        if (!strcasecmp(strrchr(run.home, '/'), "/riivolution"))
            run.card = dirname(keep(&run, alloc_printf("%s", run.home)));
        done = apply_document(&run) || error_prefix_line(applying->error, path, run.element->line);
    }
    array_each(kept, &run.texts) free(*kept);
    free((void *)run.texts.items);
    xml_free(&top);
    return done;
}

bool riivolution_list(Applying *applying, Bytes text, ModOptions *options) {
    XmlElement top = {0};
    bool done = xml_parse(text, applying->mod->path, &top, applying->error);
    Run run = {applying, top.children.items, .listed = options};
    done = done && apply_options(&run, run.document);
    xml_free(&top);
    return done;
}
