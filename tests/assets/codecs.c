/* Seeded round trips through the encoders and decoders. */
#include "base/file.h"
#include "formats/cd_sector.h"
#include "formats/listing.h"
#include "formats/models/kcl.h"
#include "formats/sound/adpcm.h"
#include "formats/textures/texels.h"
#include "formats/unpack.h"

#include <math.h>

static void assert_same(Bytes found, Bytes wanted) {
    assert_int_equal(found.size, wanted.size);
    assert_memory_equal(found.data, wanted.data, wanted.size);
}

static size_t round_trip(const AssetFormat *format, Bytes plain) {
    Bytes packed = format->pack(plain);
    Asset asset = asset_of("", packed);
    Error error;
    assert_ptr_equal(asset.format, format);
    assert_true(asset_unpack(&asset, &error));
    assert_same(asset.bytes, plain);
    asset_close(&asset);
    if (format == &asset_yay0) {
        Bytes unpacked = unpack_yay0(packed);
        assert_same(unpacked, plain);
        file_free(&unpacked);
    }
    free((void *)packed.data);
    return packed.size;
}

TEST(any_bytes_come_back_from_compression) {
    static uint8_t plain[300000]; /* More than two of the decoder's pieces. */
    unsigned seed = 1;
    for (size_t run = 0; run < 60; run++) {
        size_t size = run < 9 ? run / 3 : run < 15 ? sizeof plain : (size_t)rand_r(&seed) % 20000;
        for (size_t i = 0, period = 1; i < size; i++) {
            if (rand_r(&seed) % 40 == 0)
                period = 1 + rand_r(&seed) % (rand_r(&seed) % 2 ? 20 : 5000);
            plain[i] = i >= period && rand_r(&seed) % 30 ? plain[i - period] : rand_r(&seed);
        }
        round_trip((const AssetFormat *[]){&asset_yaz0, &asset_yay0, &asset_mio0}[run % 3],
                   (Bytes){plain, size});
    }
}

TEST(long_runs_shrink) {
    static const uint8_t zeros[27300];
    assert_in_range(round_trip(&asset_yaz0, (Bytes){zeros, sizeof zeros}), 300, 340);
}

static void fill_tree(Listing *listing, const uint8_t *data, unsigned *seed) {
    Error error;
    for (int i = 0, count = 1 + rand_r(seed) % 30; i < count; i++) {
        int depth = rand_r(seed) % 3;
        char *path = alloc_printf("%.*s%sfile %d.bin", 5 * depth,
                                  rand_r(seed) % 2 ? "west/east/" : "east/west/",
                                  rand_r(seed) % 4 ? "" : "渡し", i);
        Member member = {
            .bytes = {data + rand_r(seed) % 1000, rand_r(seed) % 4 ? rand_r(seed) % 3000 : 0}};
        assert_true(listing_add_path(listing, path, member, &error));
        free(path);
    }
}

static void make_sectors_raw(Bytes *image) {
    ByteBuffer raw = {0};
    for (size_t block = 0; block < image->size / CD_DATA_SIZE; block++) {
        uint8_t *sector = buffer_extend(&raw, CD_SECTOR_SIZE);
        memcpy(sector + CD_MODE2_DATA, image->data + block * CD_DATA_SIZE, CD_DATA_SIZE);
        cd_sector_finish(sector, block);
    }
    file_free(image);
    *image = buffer_bytes(&raw);
}

TEST(any_tree_comes_back_from_each_archive) {
    const AssetFormat *formats[] = {&asset_rarc, &asset_u8, &asset_dragonfs, &asset_iso9660,
                                    &asset_zip};
    static uint8_t data[4000];
    unsigned seed = 2;
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = rand_r(&seed);
    for (size_t run = 0; run < 10 * COUNT_OF(formats); run++) {
        Listing tree = {0}, found;
        Bytes file;
        Error error;
        fill_tree(&tree, data, &seed);
        AssetTarget target = {asset_memory_stream(&file),
                              .options.encoding =
                                  (const char *[]){"2.0", "2.0-indexed", "2.1"}[run % 3]};
        assert_true(formats[run % COUNT_OF(formats)]->build(&tree, &target, &error));
        fclose(target.stream);
        if (formats[run % COUNT_OF(formats)] == &asset_iso9660 && run % 4 == 0)
            make_sectors_raw(&file);
        Asset asset = asset_of("", file);
        assert_true(listing_open(&asset, &found, &error) && listing_load_all(&found, &error));
        array_each(member, &tree.members) {
            if (!member->is_folder)
                assert_same(listing_find(&found, member->path)->bytes, member->bytes);
        }
        listing_close(&found);
        listing_close(&tree);
        asset_close(&asset);
        file_free(&file);
    }
}

/* Whatever an encoding can hold comes back exactly. CMPR only comes close, as does RGB5A3, which
 * has two ways to be opaque. */
static void check_texels(const TexelEncoding *encoding, unsigned *seed) {
    static uint8_t noise[1 << 15];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = rand_r(seed);
    Texels texels = {encoding,
                     1 + rand_r(seed) % 40,
                     1 + rand_r(seed) % 40,
                     1,
                     {noise, sizeof noise},
                     {noise, 2 * (size_t)encoding->colors},
                     rand_r(seed) % 3};
    Picture first = texels_decode(&texels);
    texels.levels = encoding->colors ? 1 : 1 + rand_r(seed) % 3;
    texels_encode(&first, &texels);
    assert_int_equal(texels.data.size,
                     texels_size(encoding, texels.width, texels.height, texels.levels));
    Picture second = texels_decode(&texels);
    bool is_lossy =
        !strcmp(encoding->name, "cmpr") || !strcmp(encoding->name, "rgb5a3") ||
        (encoding->console == TEXELS_GX && encoding->colors && texels.palette_format == 2);
    size_t error = 0;
    for (size_t i = 0; i < first.size; i++)
        error += first.pixels[i | 3] || i % 4 == 3 ? abs(first.pixels[i] - second.pixels[i]) : 0;
    if (error > (is_lossy ? first.size / 2 : 0))
        fail_msg("%s of console %d is off by %zu", encoding->name, encoding->console, error);
    texels_free(&texels);
    free(first.pixels);
    free(second.pixels);
}

TEST(texels_come_back_in_every_encoding) {
    unsigned seed = 3, count = 0;
    for (unsigned i = 0; i < 4 * 3 * 32; i++) {
        Error error;
        const TexelEncoding *encoding = texels_encoding_of(i / 32 % 3, i % 32, &error);
        if (encoding)
            check_texels(encoding, &seed), count++;
    }
    assert_int_equal(count, 4 * 24);
}

TEST(adpcm_keeps_tones_well_above_its_noise) {
    static const AdpcmKind kinds[] = {ADPCM_DSP, ADPCM_AFC, ADPCM_VADPCM, ADPCM_PSX, ADPCM_XA};
    static int16_t samples[5001];
    unsigned seed = 4;
    for (size_t run = 0; run < 4 * COUNT_OF(kinds); run++) {
        double pitch = 0.02 + rand_r(&seed) % 100 / 500.0, volume = 1000 + rand_r(&seed) % 20000,
               signal = 0, noise = 1;
        for (size_t i = 0; i < COUNT_OF(samples); i++)
            samples[i] =
                (int16_t)(volume * (sin(pitch * (double)i) + sin(pitch * 0.37 * (double)i) / 2));
        AdpcmTrack track = adpcm_track(kinds[run % COUNT_OF(kinds)], samples, 1, COUNT_OF(samples));
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            signal += pow(samples[i], 2);
            noise += pow(samples[i] - track.heard[i], 2);
        }
        assert_in_range(10 * log10(signal / noise), 33, 120);
        adpcm_track_free(&track);
    }
}

/* As a game searches: down from the point's root cube, to a list that starts two bytes on. */
static bool octree_lists(const json_t *kcl, const float *point, unsigned prism) {
    Bytes nodes = tree_bytes(kcl, "nodes"), lists = tree_bytes(kcl, "lists");
    uint32_t at[3], shift = tree_int(kcl, "shift"), block = 0;
    for (size_t axis = 0; axis < 3; axis++)
        at[axis] = (uint32_t)(point[axis] - tree_real_at(kcl, "origin", axis));
    uint32_t index = at[0] >> shift | at[1] >> shift << tree_int(kcl, "shift_y") |
                     at[2] >> shift << tree_int(kcl, "shift_z");
    uint32_t node = load_be32(nodes.data + 4 * index);
    while (!(node & KCL_LEAF)) {
        block += node, shift--;
        index = (at[0] >> shift & 1) | (at[1] >> shift & 1) << 1 | (at[2] >> shift & 1) << 2;
        node = load_be32(nodes.data + block + 4 * index);
    }
    Reader list = reader_at(lists, block + (node - KCL_LEAF) + 2 - nodes.size);
    for (unsigned found; (found = reader_be16(&list));)
        if (found == prism)
            return true;
    return false;
}

TEST(collisions_octree_leads_to_each_triangle_from_its_corners) {
    static MeshTriangle triangles[600];
    unsigned seed = 6;
    for (size_t i = 0; i < COUNT_OF(triangles); i++)
        for (size_t axis = 0; axis < 3; axis++)
            for (int corner = 0, centre = rand_r(&seed) % (i % 3 ? 3000 : 40000); corner < 3;
                 corner++)
                triangles[i].corners[corner][axis] = (float)(centre - rand_r(&seed) % 900);
    Bytes file;
    Error error;
    AssetTarget target = {.stream = asset_memory_stream(&file)};
    assert_true(kcl_write_mesh(&(Mesh){{triangles, COUNT_OF(triangles), 0}}, &target, &error));
    fclose(target.stream);
    json_t *kcl = layout_read(kcl_walk, file, (LayoutStyle){0}, &error);
    assert_true(tree_bytes(kcl, "nodes").size > 4 * (size_t)8 * 8 * 8);
    for (size_t i = 0; i < 3 * COUNT_OF(triangles); i++)
        assert_true(octree_lists(kcl, triangles[i / 3].corners[i % 3], i / 3 + 1));
    json_decref(kcl);
    file_free(&file);
}

/* ECMA-130's parity check: a vector's symbols sum to zero, plain and weighted by powers of x. */
static void assert_code_word(const uint8_t *symbols, size_t count) {
    unsigned sum = 0, weighted = 0;
    for (size_t i = 0; i < count; i++) {
        sum ^= symbols[i];
        weighted = (weighted << 1 ^ (weighted & 0x80 ? 0x11D : 0)) ^ symbols[i];
    }
    assert_int_equal(sum | weighted, 0);
}

TEST(a_sector_passes_the_standards_parity_checks) {
    uint8_t sector[CD_SECTOR_SIZE] = {0}, symbols[45];
    unsigned seed = 5;
    for (size_t i = 0; i < CD_DATA_SIZE; i++)
        sector[CD_MODE2_DATA + i] = rand_r(&seed);
    cd_sector_finish(sector, 4500);
    assert_memory_equal(sector + 12, "\x01\x02\x00\x02", 4);
    memset(sector + 12, 0, 4);
    for (size_t half = 0; half < 2; half++)
        for (size_t n = 0; n < 43; n++) {
            for (size_t m = 0; m < 26; m++)
                symbols[m] = sector[12 + 2 * (43 * m + n) + half];
            assert_code_word(symbols, 26);
            for (size_t m = 0; m < 45; m++)
                symbols[m] =
                    sector[12 + 2 * (m < 43 ? (44 * m + 43 * (n % 26)) % 1118 : 26 * m + n % 26) +
                           half];
            assert_code_word(symbols, 45);
        }
}

int main(void) {
    return RUN_TESTS();
}
