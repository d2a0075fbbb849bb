/* Where things are in the pictures that art/ paints. */
#pragma once

/* tiles.png has 16 to a row. A tile of earth or rock is the first plus its open sides. */
enum { TILE_SIZE = 16, OPEN_TOP = 1, OPEN_RIGHT = 2, OPEN_BOTTOM = 4, OPEN_LEFT = 8 };
typedef enum Tile {
    TILE_EARTH = 1,
    TILE_ROCK = TILE_EARTH + 16,
    TILE_EARTH_PEBBLES = TILE_ROCK + 16,
    TILE_ROCK_ORE,
    TILE_STONE,
    TILE_PLANK,
    TILE_THORNS,
    TILE_TUFT,
    TILE_DAISY,
    TILE_POPPY,
    TILE_CRYSTAL,
    TILE_DRIP,
    TILE_LANTERN,
    TILE_WALL, /* Two by two. */
    TILE_END = TILE_WALL + 4,
} Tile;

/* backdrop.png has two strips of tiles that repeat: mountains, and below them a forest. */
enum { STRIP_COLUMNS = 16, STRIP_ROWS = 5, STRIPS = 2 };

/* sprites.png has the rabbit, two rows of things, and a row of scenery. Each stands on the middle
 * of its lower edge, but for those that fly. */
typedef enum Frame {
    FRAME_STAND,
    FRAME_RUN,
    FRAME_JUMP = FRAME_RUN + 4,
    FRAME_FALL,
    FRAME_HURT,
    FRAME_BALL,
    FRAME_BLOB = FRAME_BALL + 2,
    FRAME_WASP = FRAME_BLOB + 2,
    FRAME_MUSHROOM = FRAME_WASP + 2,
    FRAME_GEM = FRAME_MUSHROOM + 2,
    FRAME_STAR = FRAME_GEM + 4,
    FRAME_TREE = FRAME_STAR + 4,
    FRAME_DOOR,
    FRAME_OPEN_DOOR,
    FRAME_GIANT,
} Frame;

enum { SPRITES_HEIGHT = 176 };

typedef struct FrameBox {
    int x, y, width, height;
} FrameBox;

static inline FrameBox frame_box(int frame) {
    int thing = frame - FRAME_BALL;
    return frame < FRAME_BALL   ? (FrameBox){32 * frame, 0, 32, 48}
           : frame < FRAME_TREE ? (FrameBox){thing % 8 * 32, 48 + thing / 8 * 32, 32, 32}
                                : (FrameBox){(frame - FRAME_TREE) * 64, 112, 64, 64};
}

/* The letters from the space to Z. strokes.pgm holds the nearness to their strokes, which fades out
 * at the reach; the other two are outlined, with capitals so high in cells so large. */
enum { GLYPHS = 'Z' - ' ' + 1 };
enum { STROKES_SIZE = 256, STROKES_CELL = 32, STROKES_CAPITAL = 20, STROKES_REACH = 5 };
enum { MEDIUM_CAPITAL = 10, MEDIUM_CELL = 16, LARGE_CAPITAL = 16, LARGE_CELL = 24 };
