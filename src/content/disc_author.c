#include "content/disc_author.h"

#include "base/file.h"
#include "formats/disc.h"
#include "formats/disc/layout.h"

#include <string.h>

static bool check_label(DiscLabel label, Error *error) {
    if (!disc_check_id(label.id, error))
        return false;
    size_t length = 0;
    while (label.title[length] >= ' ' && label.title[length] <= '~')
        length++;
    if (label.title[length] || length >= HEADER_TITLE_SIZE)
        return error_set(error, ERROR_USAGE, "a disc's title is up to %d characters of ASCII",
                         HEADER_TITLE_SIZE - 1);
    return true;
}

bool disc_author_label(const char *folder, DiscLabel label, Error *error) {
    if (!check_label(label, error))
        return false;
    uint8_t header[DISC_HEADER_SIZE] = {0}, bi2[DISC_BI2_SIZE] = {0};
    disc_label_write(label, header, bi2);
    return file_write_in(folder, "sys/boot.bin", (Bytes){header, sizeof header}, error) &&
           file_write_in(folder, "sys/bi2.bin", (Bytes){bi2, sizeof bi2}, error);
}

/* In whole sectors, as tools that pack images expect. */
static bool write_image(Disc *disc, const char *path, Error *error) {
    size_t size = round_up(disc_info(disc)->size, SECTOR_SIZE);
    uint8_t *image = alloc_zeroed(size, 1);
    bool done =
        disc_read(disc, 0, image, size, error) && file_write(path, (Bytes){image, size}, error);
    free(image);
    return done;
}

bool disc_author_image(const char *folder, const char *path, Error *error) {
    Disc *disc = disc_open(folder, error);
    bool done = disc && write_image(disc, path, error);
    disc_close(disc);
    return done;
}
