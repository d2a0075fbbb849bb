/* A Wii Remote, from its HID reports inwards. It knows nothing of Bluetooth. */
#pragma once

#include "console/wii/bluetooth/camera.h"
#include "console/wii/bluetooth/extension.h"
#include "console/wii/bluetooth/packet.h"
#include "console/wii/bluetooth/speaker.h"

enum { WIIMOTE_EEPROM_SIZE = 0x1700, WIIMOTE_REPORT_LIMIT = 22 };

/* What is lost when the remote is switched off. */
typedef struct WiimoteSession {
    bool rumbling, continuous;
    bool attached; /* An extension is there, as the program was last told. */
    uint8_t lights;
    uint8_t mode; /* The next data report, or zero while they are suspended. */
    uint8_t last_report[WIIMOTE_REPORT_LIMIT];
    bool reads_registers;
    uint32_t read_address;
    uint16_t read_left;
    Motion motion;
    Camera camera;
    Extension extension;
    MotionPlus motion_plus;
    WiimoteSpeaker speaker;
} WiimoteSession;

typedef struct Wiimote {
    Remote input;
    uint8_t eeprom[WIIMOTE_EEPROM_SIZE];
    WiimoteSession session;
    MotionPlusProof proof; /* The user's, or zeros. A save state does not hold it. */
} Wiimote;

/* As it leaves the factory. */
void wiimote_init(Wiimote *wiimote);
void wiimote_switch_on(Wiimote *wiimote);

/* Reports start with their number. Both calls add at most one to `answer`. */
void wiimote_receive(Wiimote *wiimote, Bytes report, Packet *answer);
void wiimote_step(Wiimote *wiimote, bool wide_screen, Packet *answer);

/* Adds the HID descriptor, which gives only each report's size. */
void wiimote_describe(Packet *descriptor);
