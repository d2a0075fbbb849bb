// The RDP's commands and their fields, for both C and GLSL. A field is a place in a command's first
// 64 bits, bit 0 being the lowest.

RDP_OPCODE = FIELD(56, 6),
RDP_TRIANGLE = 0x08, RDP_WITH_DEPTH = 1, RDP_WITH_TEXTURE = 2, RDP_WITH_SHADE = 4,
RDP_TEXTURE_RECTANGLE = 0x24, RDP_FLIPPED_RECTANGLE = 0x25, RDP_SYNC_FULL = 0x29,
RDP_KEY_GB = 0x2A, RDP_KEY_R = 0x2B, RDP_CONVERT = 0x2C, RDP_SCISSOR = 0x2D,
RDP_PRIMITIVE_DEPTH = 0x2E, RDP_MODES = 0x2F, RDP_LOAD_PALETTE = 0x30, RDP_TILE_SIZE = 0x32,
RDP_LOAD_BLOCK = 0x33, RDP_LOAD_TILE = 0x34, RDP_TILE = 0x35, RDP_FILL_RECTANGLE = 0x36,
RDP_FILL_COLOR = 0x37, RDP_FOG_COLOR = 0x38, RDP_BLEND_COLOR = 0x39, RDP_PRIMITIVE_COLOR = 0x3A,
RDP_ENVIRONMENT_COLOR = 0x3B, RDP_COMBINE = 0x3C, RDP_TEXTURE_IMAGE = 0x3D, RDP_DEPTH_IMAGE = 0x3E,
RDP_COLOR_IMAGE = 0x3F, RDP_OPCODES = 0x40,

// Triangles. Lines count quarters.
EDGE_MAJOR_IS_LEFT = FIELD(55, 1), EDGE_LEVELS = FIELD(51, 3), EDGE_TILE = FIELD(48, 3),
EDGE_BOTTOM = FIELD(32, 14), EDGE_MIDDLE = FIELD(16, 14), EDGE_TOP = FIELD(0, 14),

// Two corners, in quarters: the scissor box, a tile's size, a load and, the other way round, a
// rectangle. A block's load has whole texels, and its last field is the step from line to line.
BOX_X0 = FIELD(44, 12), BOX_Y0 = FIELD(32, 12), BOX_X1 = FIELD(12, 12), BOX_Y1 = FIELD(0, 12),
BOX_TILE = FIELD(24, 3),
// A texture rectangle's second 64 bits.
RECTANGLE_S = FIELD(48, 16), RECTANGLE_T = FIELD(32, 16),
RECTANGLE_S_STEP = FIELD(16, 16), RECTANGLE_T_STEP = FIELD(0, 16),

// The three images and RDP_TILE. A format is an N64TextureFormat.
PICTURE_FORMAT = FIELD(51, 5), PICTURE_SIZE = FIELD(51, 2), PICTURE_WIDTH = FIELD(32, 10),
PICTURE_ADDRESS = FIELD(0, 24),
TILE_LINE = FIELD(41, 9), TILE_ADDRESS = FIELD(32, 9), TILE_PALETTE = FIELD(20, 4),
TILE_S = FIELD(0, 10), TILE_T = FIELD(10, 10),
// Within TILE_S and TILE_T.
AXIS_CLAMP = FIELD(9, 1), AXIS_MIRROR = FIELD(8, 1),
AXIS_MASK = FIELD(4, 4), AXIS_SHIFT = FIELD(0, 4),

PRIMITIVE_MIN_LEVEL = FIELD(40, 5), PRIMITIVE_LEVEL_PART = FIELD(32, 8),
PRIMITIVE_DEPTH = FIELD(16, 15),
KEY_GREEN_WIDTH = FIELD(44, 12), KEY_BLUE_WIDTH = FIELD(32, 12), KEY_RED_WIDTH = FIELD(16, 12),
KEY_GREEN_CENTER = FIELD(24, 8), KEY_GREEN_SCALE = FIELD(16, 8),
KEY_CENTER = FIELD(8, 8), KEY_SCALE = FIELD(0, 8), // Blue's and red's.
CONVERT_K0 = FIELD(45, 9), CONVERT_K1 = FIELD(36, 9), CONVERT_K2 = FIELD(27, 9),
CONVERT_K3 = FIELD(18, 9), CONVERT_K4 = FIELD(9, 9), CONVERT_K5 = FIELD(0, 9),

// RDP_MODES
OTHER_CYCLES = FIELD(52, 2), CYCLES_ONE = 0, CYCLES_TWO = 1, CYCLES_COPY = 2, CYCLES_FILL = 3,
OTHER_PERSPECTIVE = FIELD(51, 1), OTHER_DETAIL = FIELD(50, 1), OTHER_SHARPEN = FIELD(49, 1),
OTHER_LEVELS = FIELD(48, 1), OTHER_PALETTE = FIELD(47, 1), OTHER_PALETTE_IA = FIELD(46, 1),
OTHER_FILTER = FIELD(45, 1), OTHER_AVERAGE = FIELD(44, 1),
OTHER_RGB_0 = FIELD(43, 1), OTHER_RGB_1 = FIELD(42, 1), // If clear, the texel is turned from YUV.
OTHER_CONVERT_FIRST = FIELD(41, 1), OTHER_KEY = FIELD(40, 1),
OTHER_COLOR_DITHER = FIELD(38, 2), DITHER_SQUARE = 0, DITHER_BAYER = 1, DITHER_NOISE = 2,
OTHER_ALPHA_DITHER = FIELD(36, 2), DITHER_SAME = 0, DITHER_INVERSE = 1, DITHER_NONE = 3,
// The blender's P * A + M * B in the first cycle; the second's fields are two bits lower.
OTHER_P = FIELD(30, 2), OTHER_A = FIELD(26, 2), OTHER_M = FIELD(22, 2), OTHER_B = FIELD(18, 2),
OTHER_BLENDER = FIELD(16, 16), BLENDER_NEXT = -FIELD(2, 0),
BLENDER_PIXEL = 0, BLENDER_MEMORY = 1, BLENDER_INVERSE = 0,
OTHER_FORCE_BLEND = FIELD(14, 1), OTHER_ALPHA_IS_COVERAGE = FIELD(13, 1),
OTHER_COVERAGE_TIMES_ALPHA = FIELD(12, 1),
OTHER_DEPTH_MODE = FIELD(10, 2), DEPTH_DECAL = 3, OTHER_COVERAGE = FIELD(8, 2), COVERAGE_KEPT = 3,
OTHER_DEPTH_WRITE = FIELD(5, 1), OTHER_DEPTH_TEST = FIELD(4, 1), OTHER_ANTIALIAS = FIELD(3, 1),
OTHER_PRIMITIVE_DEPTH = FIELD(2, 1), OTHER_RANDOM_ALPHA = FIELD(1, 1),
OTHER_ALPHA_TEST = FIELD(0, 1),

// What follows is ferry's own, between material.c and the shaders.

// The combiner's (A - B) * C + D is four of these to a word, for colour and alpha in each cycle.
TERM = FIELD(0, 8),
TERM_ZERO = 0, TERM_ONE = 1, TERM_COMBINED = 2, TERM_TEXEL0 = 3, TERM_TEXEL1 = 4,
TERM_PRIMITIVE = 5, TERM_SHADE = 6, TERM_ENVIRONMENT = 7, TERM_NOISE = 8, TERM_CENTER = 9,
TERM_SCALE = 10, TERM_K4 = 11, TERM_K5 = 12, TERM_LEVEL_PART = 13, TERM_PRIMITIVE_PART = 14,
TERMS = 15, TERM_ALPHA = 16, // Added: the term's alpha in every channel.

// Bits of a shader's TRAITS.
TRAIT_SHAPE = FIELD(0, 2), RDP_RECTANGLE = 0, RDP_PROJECTED = 1, RDP_MODEL = 2,
TRAIT_BITS = FIELD(2, 2), RDP_8_BITS = 1, RDP_16_BITS = 2, RDP_32_BITS = 3,
TRAIT_TEXELS = FIELD(4, 2), // How many are looked up.
TRAIT_LEVELS = FIELD(6, 1), TRAIT_FEEDBACK = FIELD(7, 1), TRAIT_FOG = FIELD(8, 1),
TRAIT_DECAL = FIELD(9, 1), TRAIT_FLAT_DEPTH = FIELD(10, 1), TRAIT_BLENDS = FIELD(11, 1),
TRAIT_AFFINE = FIELD(12, 1), TRAIT_COVERS = FIELD(13, 1),

// The views in which a vertex shows. The microcode's clipping changes the shading, so a triangle
// that it cuts is recorded both ways.
SHOWN_ALWAYS = 0, SHOWN_CUT = 1, SHOWN_WHOLE = 2,

// A stored depth is (1 - z) / RDP_DEPTH_ROOM, which leaves room in front of the near plane.
RDP_DEPTH_ROOM = 64, RDP_DEPTH_RANGE = 1 << 18,
RDP_BLOCK_MATRICES = 0, RDP_BLOCK_PIXEL = 1, RDP_BLOCK_TILES = 2, RDP_BLOCK_FOG = 3,
RDP_DEPTH_TEXTURE = 2, RDP_MATRICES = 256, RDP_TILES = 8,

// The two dither matrices, a hexadecimal digit to a pixel from the right, and two rows to a word.
SQUARE_ABOVE = 0x35247160, SQUARE_BELOW = 0x06174253,
BAYER_ABOVE = 0x15045140, BAYER_BELOW = 0x26376273,

// With antialiasing the RDP draws every pixel that a triangle touches, which closes the cracks that
// models have between their triangles. A GPU leaves them open. So a 16-bit target's alpha, of which
// only the top bit counts, marks such pixels and cleared ones, and a cleared one between two such
// takes the colour of the first.
MARK_SMOOTH = 254, MARK_CLEARED = 253, MARK_CLEARED_TO_NOTHING = 2,

// What the shaders in tool.frag do.
TOOL_COPY = 0, TOOL_COLORS = 1, TOOL_DEPTHS = 2, TOOL_SCAN_OUT = 3, TOOL_KIND = FIELD(4, 2),
TOOL_MASKED = 8, SCAN_GAMMA = 1, SCAN_RESTORE = 2, SCAN_16_BITS = 4,
