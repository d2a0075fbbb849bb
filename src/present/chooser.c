#include "present/chooser.h"

#include "base/log.h"
#include "present/canvas.h"

#include <SDL.h>
#include <dirent.h>
#include <sys/stat.h>

enum { WIDTH = 960, HEIGHT = 720, MARGIN = 24, ROWS_TOP = 136, ROW_HEIGHT = 48, SHOWN = 10 };
enum {
    BACKGROUND = 0x171B24,
    CHOSEN = 0x2F5FA8,
    TEXT = 0xF2F4F8,
    FAINT = 0xA3ADC0,
    ALERT = 0xFFB454
};

/* One with no path searches. */
typedef struct Row {
    char *label, *path;
} Row;

typedef struct Chooser {
    const ChooserOptions *options;
    char *folder; /* NULL on the first page, which lists places. */
    ARRAY(Row) rows;
    size_t row, first;
    Error notice;
    char *chosen;
    bool ended;
} Chooser;

static bool is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static void add_row(Chooser *chooser, const char *label, const char *path) {
    array_push(&chooser->rows,
               (Row){alloc_printf("%s%s", label, path && is_folder(path) ? "  >" : ""),
                     path ? alloc_printf("%s", path) : NULL});
}

static void list_places(Chooser *chooser) {
    const char *const places[][2] = {{"Home", getenv("HOME")},
                                     {"Cards and drives", "/run/media"},
                                     {"Media", "/media"},
                                     {"This computer", "/"}};
    add_row(chooser, "Look on cards and drives again", NULL);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (places[i][1] && is_folder(places[i][1]))
            add_row(chooser, places[i][0], places[i][1]);
}

static void list_folder(Chooser *chooser) {
    struct dirent **entries = NULL;
    int count = scandir(chooser->folder, &entries, NULL, alphasort);
    char *above = alloc_printf("%s/..", chooser->folder);
    add_row(chooser, "Up", above);
    free(above);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = alloc_printf("%s/%s", chooser->folder, name);
        if (*name != '.' && (chooser->options->lists(name) || is_folder(path)))
            add_row(chooser, name, path);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
}

static void clear(Chooser *chooser) {
    array_each(row, &chooser->rows) {
        free(row->label);
        free(row->path);
    }
    chooser->rows.count = chooser->row = chooser->first = 0;
    free(chooser->folder);
}

static void go_to(Chooser *chooser, const char *path) {
    char *folder = path ? realpath(path, NULL) : NULL;
    clear(chooser);
    chooser->folder = folder;
    (folder ? list_folder : list_places)(chooser);
}

static void choose(Chooser *chooser, const char *path) {
    const ChooserOptions *options = chooser->options;
    if (!path) {
        chooser->chosen = options->search(options->context);
        error_format(&chooser->notice, ERROR_USAGE, "It was not found.");
    } else if (options->accepts(options->context, path, &chooser->notice)) {
        chooser->chosen = alloc_printf("%s", path);
    } else if (is_folder(path)) {
        chooser->notice = (Error){0};
        go_to(chooser, path);
    }
    chooser->ended = chooser->chosen;
}

static void move(Chooser *chooser, long by) {
    chooser->row = MIN(MAX((long)chooser->row + by, 0), (long)chooser->rows.count - 1);
    chooser->first = MIN(chooser->first, chooser->row);
    if (chooser->row >= chooser->first + SHOWN)
        chooser->first = chooser->row + 1 - SHOWN;
}

static void press(Chooser *chooser, SDL_Keycode key) {
    if (key == SDLK_UP || key == SDLK_DOWN)
        move(chooser, key == SDLK_UP ? -1 : 1);
    else if (key == SDLK_RETURN || key == SDLK_SPACE)
        choose(chooser, chooser->rows.items[chooser->row].path);
    else if (key == SDLK_ESCAPE && chooser->folder)
        go_to(chooser, NULL);
    else if (key == SDLK_ESCAPE)
        chooser->ended = true;
}

static void click(Chooser *chooser, int y) {
    size_t shown = (size_t)(y - ROWS_TOP) / ROW_HEIGHT;
    if (y >= ROWS_TOP && shown < SHOWN && chooser->first + shown < chooser->rows.count) {
        chooser->row = chooser->first + shown;
        press(chooser, SDLK_RETURN);
    }
}

static void handle(Chooser *chooser, const SDL_Event *event) {
    static const SDL_Keycode keys[UINT8_MAX + 1] = {[SDL_CONTROLLER_BUTTON_DPAD_UP] = SDLK_UP,
                                                    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = SDLK_DOWN,
                                                    [SDL_CONTROLLER_BUTTON_A] = SDLK_RETURN,
                                                    [SDL_CONTROLLER_BUTTON_B] = SDLK_ESCAPE};
    switch (event->type) {
    case SDL_QUIT: chooser->ended = true; break;
    case SDL_KEYDOWN: press(chooser, event->key.keysym.sym); break;
    case SDL_CONTROLLERBUTTONDOWN: press(chooser, keys[event->cbutton.button]); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_MOUSEBUTTONDOWN: click(chooser, event->button.y); break;
    case SDL_MOUSEWHEEL: move(chooser, -event->wheel.y); break;
    case SDL_DROPFILE:
        choose(chooser, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default: break;
    }
}

static void write_line(const Canvas *canvas, float y, float size, uint32_t color,
                       const char *text) {
    canvas_text(canvas, (Box){2 * MARGIN, y, WIDTH - 4 * MARGIN, ROW_HEIGHT}, TEXT_LEFT, size,
                color, text);
}

static void draw(const Chooser *chooser, const Canvas *canvas, SDL_Window *window) {
    canvas_box(canvas, (Box){0, 0, WIDTH, HEIGHT}, 0, BACKGROUND);
    write_line(canvas, MARGIN, 30, TEXT, chooser->options->question);
    write_line(canvas, MARGIN + ROW_HEIGHT, 19, FAINT,
               chooser->folder ? chooser->folder : "Choose its file, or drop it here.");
    for (size_t i = chooser->first; i < MIN(chooser->rows.count, chooser->first + SHOWN); i++) {
        float y = (float)(ROWS_TOP + (i - chooser->first) * ROW_HEIGHT);
        if (i == chooser->row)
            canvas_box(canvas, (Box){MARGIN, y, WIDTH - 2 * MARGIN, ROW_HEIGHT}, 10, CHOSEN);
        write_line(canvas, y, 23, TEXT, chooser->rows.items[i].label);
    }
    write_line(canvas, HEIGHT - MARGIN - ROW_HEIGHT, 19, ALERT, chooser->notice.message);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas->image->pixels, WIDTH, HEIGHT, 32, 4 * WIDTH, SDL_PIXELFORMAT_RGBA32);
    SDL_BlitScaled(picture, NULL, SDL_GetWindowSurface(window), NULL);
    SDL_UpdateWindowSurface(window);
    SDL_FreeSurface(picture);
}

static char *converse(const ChooserOptions *options, SDL_Window *window, Font *font) {
    Canvas canvas = {frame_image_create(FRAME_IMAGE_PIXELS, WIDTH, HEIGHT, 1), 1, font};
    Chooser chooser = {.options = options};
    go_to(&chooser, NULL);
    for (SDL_Event event; !chooser.ended && SDL_WaitEvent(&event);) {
        handle(&chooser, &event);
        if (!SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT))
            draw(&chooser, &canvas, window);
    }
    clear(&chooser);
    free(chooser.rows.items);
    frame_image_release(canvas.image);
    return chooser.chosen;
}

/* SDL falls back on drivers that show nothing. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

char *chooser_run(const ChooserOptions *options) {
    Error error;
    Font *font = font_open(&error);
    if (!font)
        log_notice("%s", error.message);
    SDL_Window *window =
        font && !SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) && has_display()
            ? SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               WIDTH, HEIGHT, 0)
            : NULL;
    char *chosen = window ? converse(options, window, font) : NULL;
    SDL_Quit();
    font_close(font);
    return chosen;
}
