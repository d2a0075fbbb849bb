#include "base/memory_stream.h"
#include "support/testing.h"

TEST(an_empty_stream_gives_an_empty_text) {
    char *text;
    size_t size;
    assert_int_equal(fclose(memory_stream_open(&text, &size)), 0);
    assert_int_equal(size, 0);
    assert_string_equal(text, "");
    free(text);
}

TEST(a_writer_may_leave_a_gap_and_go_back) {
    char *data;
    size_t size;
    FILE *stream = memory_stream_open(&data, &size);
    fputs("ab", stream);
    fseek(stream, 2, SEEK_CUR);
    fputs("ef", stream);
    assert_int_equal(ftell(stream), 6);
    fseek(stream, 1, SEEK_SET);
    fputs("B", stream);
    assert_int_equal(ftell(stream), 2);
    fseek(stream, 0, SEEK_END);
    fputs("g", stream);
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(size, 7);
    assert_memory_equal(data, "aB\0\0efg", 8);
    free(data);
}

int main(void) {
    return RUN_TESTS();
}
