#include "content/pack/movies.h"

#include "base/file.h"
#include "content/convert.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* No playlists, by which a file in the tree could pull in others. */
#define INPUT "-protocol_whitelist file -format_whitelist yuv4mpegpipe,mov,matroska,avi,wav -i"

typedef ARRAY(char *) Words;

bool movies_has_ending(const char *path) {
    return asset_has_ending(&(AssetFormat){.endings = ".y4m .mp4 .mov .mkv .webm .avi"}, path);
}

static void add_words(Words *words, const char *text) {
    for (size_t length; *text; text += length + (text[length] == ' ')) {
        length = strcspn(text, " ");
        array_push(words, alloc_printf("%.*s", (int)length, text));
    }
}

static void add_file(Words *words, const char *options, const char *path) {
    add_words(words, options);
    array_push(words, alloc_printf("file:%s", path));
}

static bool spawn(char **words, const char *log, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int status = 0, cause = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        return error_set(error, ERROR_SYSTEM,
                         "movies need %s (%s); install ffmpeg, or use --keep or --exclude",
                         words[0], strerror(cause));
    Bytes said = {0};
    bool done = TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
    if (!done && file_read(log, SIZE_MAX, &said, error))
        error_format(error, ERROR_DAMAGED, "%s failed: %.*s", words[0],
                     (int)strcspn((const char *)said.data, "\n"), said.data);
    file_free(&said);
    return done;
}

/* Frees the words. Tells whether the program printed anything. */
static bool run(Words *words, const Stage *scratch, bool *has_printed, Error *error) {
    char *log = alloc_printf("%s/ffmpeg.log", scratch->hidden);
    array_push(words, NULL);
    struct stat status;
    bool done = spawn(words->items, log, error);
    *has_printed = stat(log, &status) == 0 && status.st_size;
    array_each(word, words) free(*word);
    free(words->items);
    *words = (Words){0};
    free(log);
    return done;
}

/* The sides are whole macroblocks. `sound` is NULL where that goes into the same file. */
static bool run_ffmpeg(const MovieJob *job, const char *out, const char *sound, Error *error) {
    Words words = {0};
    bool has_sound = job->sound, ignored;
    if (!has_sound) {
        add_file(&words,
                 "ffprobe -v error -select_streams a -show_entries stream=index -of csv " INPUT,
                 job->in);
        if (!run(&words, job->scratch, &has_sound, error))
            return false;
    }
    add_file(&words, "ffmpeg -nostdin -y -v error " INPUT, job->in);
    add_file(&words, INPUT, job->sound ? job->sound : job->in);
    add_words(&words, "-map 0:v:0 -pix_fmt yuv420p -vf");
    array_push(&words,
               alloc_printf("scale='min(iw,%u)':'min(ih,%u)':force_original_aspect_ratio="
                            "decrease,scale='max(trunc(iw/%u/16),1)*16':"
                            "'max(trunc(ih/%u/16),1)*16'",
                            job->rule.width, job->rule.height, job->downscale, job->downscale));
    add_words(&words, has_sound && !sound ? "-map 1:a:0" : "");
    add_file(&words, job->rule.codec->options, out);
    if (has_sound && sound)
        add_file(&words, "-map 1:a:0 -ac 2 -af aformat=r=32000|37800|44100|48000", sound);
    return run(&words, job->scratch, &ignored, error);
}

/* The frames' sound is the file beside them. */
static bool encode(const MovieJob *job, FILE *stream, Error *error) {
    char *frames = alloc_printf("%s/movie.y4m", job->scratch->hidden);
    char *sound = alloc_printf("%s/movie.wav", job->scratch->hidden);
    Asset source = {0};
    bool done =
        run_ffmpeg(job, frames, sound, error) && asset_open(frames, &source, error) &&
        convert_asset(&source, job->rule.codec->format, &(AssetTarget){.stream = stream}, error);
    asset_close(&source);
    unlink(frames);
    unlink(sound);
    free(frames);
    free(sound);
    return done;
}

bool movies_convert(const MovieJob *job, Error *error) {
    char *path = alloc_printf("%s/%s", job->stage->hidden, job->name);
    FILE *stream = stage_open(job->stage, job->name, error);
    bool done = stream && (job->rule.codec->format ? encode(job, stream, error)
                                                   : run_ffmpeg(job, path, NULL, error));
    free(path);
    return stage_close(stream, job->name, done, error);
}
