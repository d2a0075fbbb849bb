/* Descending through discs, archives and compression, and what guards the user's files. */
#include "assets/testing.h"

TEST(every_command_descends_through_a_disc_an_archive_and_compression) {
    Result result = shell(WITH_DISC "ferry info game.ciso:files/Stage.arc:stage/flag.bmd");
    assert_contains(result.out, "format        j3d-model\n");
    assert_contains(shell("ferry info game.ciso --files").out, " sys/main.dol ");
    assert_contains(shell("ferry info game.ciso:FILES/stage.arc:table.bcsv.szs").out,
                    "rows          3\n");
    shell("ferry convert game.ciso:files/Stage.arc:stage/flag.bmd:stripes.png s.png; ferry convert "
          "game.ciso:files/Stage.arc a.bin;"
          "cmp a.bin tree.arc; ferry extract game.ciso:files/Stage.arc -o out; diff -r out tree;"
          "echo '1-2 A' >script; bsdtar -a -cf all.zip script game.ciso; export TMPDIR=$PWD/out;"
          "p='ferry play --headless --video none --cpu interpreter --frames 4'; $p echo.dol "
          "--input script >plain;"
          "$p all.zip:game.ciso:sys/main.dol --input all.zip:script >inner; cmp plain inner; diff "
          "-r out tree");
    assert_contains(shell("ferry info s.png").out, " rgba32 4 4 1\n");
    assert_refused("ferry play tree.szs:stage/wave.bck", 1,
                   "ferry: tree.szs:stage/wave.bck: the file is");
    assert_refused("ferry info tree.szs:stage/none", 1, "tree.szs: it holds no file 'stage/none'");
    assert_refused("ferry play all.zip:game.ciso --wav all.zip", 2, "would replace this input");
    assert_refused("printf '[vr]\\nheight = 1' >vr.ini; bsdtar -a -cf vr.zip vr.ini;"
                   "ferry play echo.dol --headless --set vr.profile=vr.zip:vr.ini",
                   1, "vr.zip:vr.ini:2: ");
    assert_contains(shell("cp text.bmg tree.szs:x; ferry info tree.szs:x").out, "bmg");
}

TEST(extracting_all_writes_ordinary_files_and_passes_over_damaged_ones) {
    Result result = shell(
        "cp movie.thp mono.vag font.brfnt picture.bti tree; head -c 99 flag.bmd >tree/cut.bmd;"
        "rm tree.szs; ferry convert tree tree.szs --to u8;" WITH_DISC
        "ferry extract game.ciso -o out --all; cd out/files/Stage.arc.d; cmp mono.vag "
        "../../../mono.vag;"
        "ls movie.thp.y4m movie.thp.wav mono.vag.wav font.brfnt.json font.brfnt.0.png "
        "picture.bti.png "
        "table.bcsv.szs.json stage/flag.bmd.d/stripes.png; test ! -e cut.bmd.glb;"
        "grep -c '\"name\":\"wave\"' stage/flag.bmd.glb");
    assert_contains(result.err, "game.ciso:files/Stage.arc:cut.bmd: ");
}

TEST(iso_images_agree_with_xorriso_and_bsdtar) {
    shell(
        "echo text >'tree/A long name, in Café.txt'; : >tree/empty; mkdir tree/none;"
        "x='xorriso -outdev stdio:x.iso -blank as_needed';"
        "for names in '-joliet off' '-rockridge off -joliet on'; do rm -rf x.iso out;"
        "LC_ALL=C.UTF-8 $x $names -map tree /; ferry extract x.iso -o out; diff -r tree out; done;"
        "rm x.iso; $x -rockridge off -map tree/stage /stage; ferry convert x.iso:STAGE/FLAG.BMD f; "
        "cmp f flag.bmd;"
        "ferry convert tree ours.iso; LC_ALL=C.UTF-8 xorriso -osirrox on -indev ours.iso -extract "
        "/ back;"
        "diff -r tree back; chmod -R u+w back; mkdir z; bsdtar -xf tree.zip -C z; diff -r z/stage "
        "tree/stage");
}

TEST(an_archive_made_like_another_keeps_its_order_and_compression) {
    shell("ferry extract tree.szs -o out; ferry convert out again.arc --like tree.szs; cmp "
          "again.arc tree.szs;"
          "echo new >out/a; ferry convert out more.arc --like tree.szs; ferry info more.arc | tail "
          "-n 1 | grep ' a 4'");
    assert_refused("ferry convert tree which.arc", 2, "--to rarc");
}

TEST(no_name_leads_out_of_the_folder) {
    shell("mkdir in; echo x >in/ab_cd; for f in rarc u8 dfs; do ferry convert in in.$f;"
          "LC_ALL=C sed 's,ab_cd,../cd,' in.$f >bad.$f; done; bsdtar -a -cf bad.zip -s "
          ",in/ab_,../, in/ab_cd");
    static const char *const endings[] = {"rarc", "u8", "dfs", "zip"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *command = alloc_printf("ferry extract bad.%s -o out", endings[i]);
        assert_refused(command, 1, "not that of a file in a folder");
        shell("test ! -e out -a ! -e cd");
        free(command);
    }
}

TEST(nothing_is_replaced_unasked) {
    shell("cp -r tree kept; cp movie.wav kept.wav");
    assert_refused("ferry convert picture.bti picture.png", 1, "--force");
    assert_refused("ferry convert movie.thp kept.y4m", 1, "kept.wav is already there");
    assert_contains(shell_run("ferry extract tree.u8 -o kept").err, "kept/stage is already there");
    assert_refused("head -c 99 tree.szs >cut; ferry convert cut kept.wav --force", 1, "cut off");
    shell("diff -r tree kept; cmp movie.wav kept.wav; test ! -e kept.y4m; test ! -e .ferry-*;"
          "ferry convert movie.thp kept.y4m --force; ! cmp -s movie.wav kept.wav");
}

TEST(an_interrupted_conversion_leaves_nothing) {
    shell(
        "mkdir out; mkfifo late.wav; cp movie.y4m late.y4m; ferry convert late.y4m out/late.thp & "
        "exec 3>late.wav; kill $!; wait $! || test $? = 143; rmdir out");
}

TEST(what_is_past_a_limit_is_refused_at_once) {
    assert_refused("printf 'Yaz0\\377\\0\\0\\0%020d' 0 >big; ferry info big", 1, "limit of 2 GiB");
    assert_refused("mkdir -p deep/$(seq -s / 65); ferry convert deep deep.u8", 1,
                   "64 folders deep");
    shell("echo x >a; for i in $(seq 17); do mkdir d; mv a d; ferry convert d a --to u8; rm -r d; "
          "done");
    assert_refused("ferry info a$(printf ':a%.0s' $(seq 17))", 1, "limit of 16");
    assert_refused("ferry convert picture.png p.bti --quality 5", 2, "--quality has no meaning");
}

int main(void) {
    return RUN_TESTS(.set_up = samples_start, .tear_down = shell_stop);
}
