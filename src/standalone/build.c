#include "standalone/build.h"

#include "base/file.h"
#include "base/scratch.h"
#include "patch/patches.h"
#include "player/player.h"
#include "render/shaders.h"

#include <dirent.h>
#include <libgen.h>
#include <unistd.h>

/* A cartridge does not say where its code is, so it is run until that has been loaded. */
enum { N64_BOOT_FRAMES = 60, N64_FIRST_CODE = 0x400 };

typedef struct Build {
    const BuildOptions *options;
    Port port;
    Settings settings;
    Patches *patches;
    Player *player;
    Stage stage;
    char *flags;
    Error *error;
} Build;

static int is_stranger(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
           !scratch_is_name(entry->d_name);
}

static bool check_folder(const char *folder, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_stranger, NULL);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
    return count <= 0 || package_recognise(folder) ||
           error_set(error, ERROR_USAGE, "%s is neither empty nor an earlier build", folder);
}

static bool start_game(Build *build) {
    Port *port = &build->port;
    if (!port_open(port, &build->options->request, build->error))
        return false;
    if (port->game.playback)
        return error_set(build->error, ERROR_FOREIGN, "%s is not a game", port->image);
    if (port->patches.count)
        build->patches = patches_load(port->patches.items, port->patches.count, NULL, build->error);
    if (port->patches.count && !build->patches)
        return false;
    settings_reset(&build->settings);
    PlayerOptions options = {.game = port->game,
                             .port = port,
                             .patches = build->patches,
                             .settings = &build->settings,
                             .interpret = true};
    build->player = player_create(&options, build->error);
    return build->player || error_prefix(build->error, port->image);
}

/* The compiler's options name the folder of libraries through the environment, to keep it text. */
static bool add_runtime(Build *build) {
    const BuildOptions *options = build->options;
    const Target *target = options->target;
    if (!target_is_foreign(target)) {
        build->flags = alloc_printf("%s", target->flags);
        return standalone_add_runtime(&build->stage, "/proc/self/exe", "", target, build->error);
    }
    char *self = realpath("/proc/self/exe", NULL);
    char *folder = options->runtime ? alloc_printf("%s", options->runtime)
                                    : alloc_printf("%s/arm64", dirname(self));
    char *program = alloc_printf("%s/ferry", folder), *root = alloc_printf("%s/sysroot", folder);
    setenv("FERRY_SYSROOT", root, true);
    build->flags =
        alloc_printf("--target=%s-linux-gnu --sysroot=\"$FERRY_SYSROOT\" -fuse-ld=lld %s",
                     target->architecture, target->flags);
    bool done = standalone_add_runtime(&build->stage, program, root, target, build->error);
    free(root);
    free(program);
    free(folder);
    free(self);
    return done;
}

static bool add_patches(const Build *build) {
    bool done = true;
    for (size_t i = 0; done && i < build->port.patches.count; i++) {
        const char *source = build->port.patches.items[i];
        char *library = patch_compile(source, build->flags, build->error),
             *name = patch_name(source);
        char *to = alloc_printf(PACKAGE_PATCHES "/%s.so", name);
        done = library && standalone_copy(&build->stage, library, to, build->error);
        free(to);
        free(name);
        free(library);
    }
    return done;
}

static bool find_code(const Build *build, Ahead *ahead) {
    static const char label[] = "compiling the program";
    Console *console = player_console(build->player);
    Machine *machine = console_machine(console);
    size_t count;
    const MachineRange *declared = machine_declared_code(machine, &count);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = ahead_add_code(ahead, declared[i], label, build->error);
    if (console_rsp(console)) {
        for (unsigned i = 0; done && i < N64_BOOT_FRAMES; i++)
            done = console_run_frame(console, build->error);
        MachineRange ram = {CPU_DIRECT_BASE + N64_FIRST_CODE,
                            machine_cpu(machine)->ram_size - N64_FIRST_CODE};
        done = done && ahead_add_code(ahead, ram, label, build->error);
    }
    return done &&
           (!build->port.game.disc_count ||
            standalone_add_modules(ahead, machine, build->port.game.discs[0], build->error));
}

static Ahead *start_compiling(const Build *build, const char *flags) {
    Console *console = player_console(build->player);
    const uint64_t *hash = &console_info(console)->program_hash;
    return ahead_create(console_machine(console), (Bytes){(const uint8_t *)hash, sizeof *hash},
                        flags, build->options->interrupted);
}

static bool add_learned(const Build *build, Ahead *ahead, const char *folder) {
    bool done = ahead_add_learned(ahead, NULL, build->error);
    array_each(root, &build->options->learned) {
        done = done && (!access(*root, R_OK) || error_from_errno(build->error, *root)) &&
               ahead_add_learned(ahead, *root, build->error);
    }
    return done && ahead_deliver(ahead, &build->stage, folder, build->error);
}

/* Only what was learned in play is compiled again. */
static bool add_better_code(const Build *build) {
    const Target *better = target_better(build->options->target);
    if (!better || target_is_foreign(better))
        return true;
    Ahead *ahead = start_compiling(build, better->flags);
    bool done = add_learned(build, ahead, PACKAGE_BETTER);
    ahead_destroy(ahead);
    return done;
}

static bool add_code(const Build *build, AheadStats *stats) {
    Ahead *ahead = start_compiling(build, build->flags);
    bool done = find_code(build, ahead) &&
                ahead_deliver(ahead, &build->stage, PACKAGE_CODE, build->error) &&
                add_learned(build, ahead, PACKAGE_LEARNED) && add_better_code(build);
    *stats = ahead_stats(ahead);
    ahead_destroy(ahead);
    return done;
}

static bool add_label(const Build *build) {
    char *label = package_label(build->options->target);
    bool done = stage_write(&build->stage, PACKAGE_LABEL, bytes_of_text(label), build->error);
    free(label);
    return done;
}

/* Whatever the copy lacks shows now, and not on a player's computer. */
static bool try_port(const Build *build) {
    char *folder = alloc_printf("%s/" PACKAGE_PORT, build->stage.hidden);
    char *profile = alloc_printf("%s/" PACKAGE_PROFILE, build->stage.hidden);
    PortRequest request = {.path = folder,
                           .image = build->port.image,
                           .profile = access(profile, F_OK) ? NULL : profile,
                           .is_built = true};
    Port copy = {0};
    bool done = port_open(&copy, &request, build->error) ||
                error_prefix(build->error, "the build would lack a file that is outside its port");
    if (done && copy.patches.count != build->port.patches.count)
        done =
            error_set(build->error, ERROR_USAGE,
                      "choose all the port's patches with --trust, or turn them off in port.ini");
    port_close(&copy);
    free(profile);
    free(folder);
    return done;
}

/* The port goes first, for its label marks the folder as a build that may be replaced. */
static bool commit(Build *build) {
    char *old_libraries = alloc_printf("%s/" PACKAGE_LIBRARIES, build->options->folder);
    if (!file_is_in(build->stage.hidden, PACKAGE_LIBRARIES))
        file_remove_tree(old_libraries);
    free(old_libraries);
    build->stage.first = PACKAGE_PORT;
    build->stage.replaces_folders = true;
    return stage_commit(&build->stage, true, build->error);
}

/* The game and its port must not lie in what is to be replaced. */
static bool check_inputs(const Build *build) {
    char *old = alloc_printf("%s/" PACKAGE_PORT, build->options->folder);
    bool clash =
        file_is_within(build->options->request.path, old) || file_is_within(build->port.image, old);
    if (clash)
        error_format(build->error, ERROR_USAGE, "%s would be replaced; move the game out of it",
                     old);
    free(old);
    return !clash;
}

bool standalone_build(const BuildOptions *options, AheadStats *stats, Error *error) {
    Build build = {options, .error = error};
    bool done = check_folder(options->folder, error) && start_game(&build) && check_inputs(&build);
    const ConsoleInfo *info = done ? console_info(player_console(build.player)) : NULL;
    done = done && stage_begin_whole(&build.stage, options->folder, error) && add_runtime(&build) &&
           standalone_add_port(&build.stage, options->request.path, &build.port, error) &&
           try_port(&build) && add_patches(&build) && add_code(&build, stats) &&
           render_export_shaders(info->program_hash, &build.stage, PACKAGE_SHADERS, error) &&
           add_label(&build) && commit(&build);
    stage_end(&build.stage);
    player_destroy(build.player);
    patches_destroy(build.patches);
    port_close(&build.port);
    free(build.flags);
    return done;
}
