/* A menu's picture. */
#include "present/menu.h"

#include "present/theme.h"

enum { LEFT = PANEL_MARGIN + 16, RIGHT = PANEL_WIDTH - LEFT, BANNER_SHAPE = 3 };

/* What has no picture gets its name, on a colour that stays with that name. */
static void draw_banner(const Menu *menu, const Canvas *canvas, Box box, const char *path,
                        const char *name) {
    static const uint32_t colors[] = {0x27508F, 0x5A3D8F, 0x8A3A5C, 0x8F4E2A, 0x246B57, 0x1F6480};
    const Picture *picture =
        thumbnails_get(menu->thumbnails, path, (uint32_t)(box.width * canvas->scale),
                       (uint32_t)(box.height * canvas->scale));
    if (picture) {
        canvas_picture(canvas, box, picture);
        return;
    }
    unsigned sum = 0;
    for (const char *letter = name; *letter; letter++)
        sum = sum * 31 + (unsigned char)*letter;
    canvas_box(canvas, box, 6, colors[sum % COUNT_OF(colors)]);
    canvas_paragraph(canvas, box_inset(box, 10), TEXT_MIDDLE, 27, TEXT, name);
}

static void draw_card(const Menu *menu, const Canvas *canvas, Box box, const MenuItem *item,
                      bool chosen) {
    canvas_box(canvas, box, CORNER + 2, chosen ? ACCENT : CARD);
    if (chosen)
        canvas_box(canvas, box_inset(box, 3), CORNER, CHOSEN_ROW);
    box = box_inset(box, 10);
    box.height = box.width / BANNER_SHAPE;
    draw_banner(menu, canvas, box, item->picture, item->label);
    box = (Box){box.x + 2, box.y + box.height + 5, box.width - 4, 28};
    canvas_paragraph(canvas, box, TEXT_LEFT, 20, TEXT, item->label);
    box.y += 24;
    canvas_paragraph(canvas, box, TEXT_LEFT, 16, FAINT_TEXT, item->value);
}

static void draw_line(const Canvas *canvas, Box box, const MenuItem *item, bool chosen) {
    if (chosen) {
        canvas_box(canvas, box, CORNER, CHOSEN_ROW);
        canvas_box(canvas, (Box){box.x, box.y + 10, 5, box.height - 20}, 2.5F, ACCENT);
    }
    float room = *item->value ? 400 : item->mark ? 80 : 0;
    float left = item->is_inner ? LEFT + 28 : LEFT;
    Box label = {left, box.y + 5, RIGHT - left - room, box.height - 10};
    Box value = {RIGHT - room, label.y, room, label.height};
    canvas_paragraph(canvas, label, TEXT_LEFT, TEXT_SIZE,
                     item->choose || item->page ? TEXT : FAINT_TEXT, item->label);
    if (item->mark) {
        draw_switch(canvas, value, item->mark == MENU_ON);
        value.width -= 80;
    }
    canvas_paragraph(canvas, value, TEXT_RIGHT, SMALL_TEXT_SIZE, FAINT_TEXT, item->value);
}

static void draw_head(const Menu *menu, const Canvas *canvas) {
    Box title = {LEFT, 22, RIGHT - LEFT, 44}, subtitle = {LEFT, 62, RIGHT - LEFT, 28};
    if (menu->look.buttons)
        title.width = subtitle.width = menu_item_box(menu, 0).x - LEFT - 8;
    if (menu->picture) {
        Box banner = {LEFT, 36, 114 * BANNER_SHAPE, 114};
        draw_banner(menu, canvas, banner, menu->picture, menu->title);
        float left = banner.x + banner.width + 24;
        title = (Box){left, 30, RIGHT - left, 86};
        subtitle = (Box){left, 116, RIGHT - left, 28};
    }
    canvas_paragraph(canvas, title, TEXT_LEFT, 32, TEXT, menu->title);
    canvas_paragraph(canvas, subtitle, TEXT_LEFT, SMALL_TEXT_SIZE, FAINT_TEXT, menu->subtitle);
}

static void draw_foot(const Menu *menu, const Canvas *canvas) {
    Box back = menu_back_box(menu), words = {LEFT, 636, RIGHT - LEFT - back.width, 74};
    if (back.width)
        draw_button(canvas, back, false, "Back");
    if (*menu->notice.message)
        canvas_paragraph(canvas, words, TEXT_LEFT, 18, ALERT, menu->notice.message);
    else if (menu->items.count)
        canvas_paragraph(canvas, words, TEXT_LEFT, 18, FAINT_TEXT,
                         menu->items.items[menu->level->at].help);
}

void menu_draw(const Menu *menu, const Canvas *canvas) {
    draw_head(menu, canvas);
    for (size_t i = 0; i < menu->items.count; i++) {
        const MenuItem *item = &menu->items.items[i];
        Box box = menu_item_box(menu, i);
        if (i < menu->look.buttons)
            draw_button(canvas, box, i == menu->level->at, item->label);
        else if (box.width && menu->look.has_cards)
            draw_card(menu, canvas, box, item, i == menu->level->at);
        else if (box.width)
            draw_line(canvas, box, item, i == menu->level->at);
    }
    canvas_box(canvas, menu_thumb_box(menu), 3, CONTROL);
    if (menu->look.has_bar)
        draw_bar(canvas, (Box){LEFT, 400, RIGHT - LEFT, 16}, menu->look.bar);
    draw_foot(menu, canvas);
}
