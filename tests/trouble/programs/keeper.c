/* Saves the buttons that are held when it starts, unless none is or it has them already, and then
 * counts seconds. */
#include <kit/kit.h>

int main(void) {
    uint32_t kept = 0, held = 0;
    kit_init();
    kit_save_load(&kept, sizeof kept);
    kit_log("had %u", (unsigned)kept);
    for (unsigned frame = 1;; frame++) {
        while (kit_step())
            held |= kit_pad(0)->held;
        if (held && held != kept) {
            kept = held;
            kit_log("%s", kit_save_store(&kept, sizeof kept) == KIT_OK ? "saved" : "refused");
        }
        if (frame % 60 == 0)
            kit_log("second %u", frame / 60);
        kit_frame_begin(0);
        kit_frame_end();
    }
}
