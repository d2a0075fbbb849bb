/* What a save state holds of the Bluetooth controller and the remotes. */
#include "console/wii/bluetooth/bluetooth.h"

static bool speaker_is_valid(const void *object) {
    const WiimoteSpeaker *speaker = object;
    return speaker->phase >= 0 && speaker->phase < 1;
}

static STATE_TABLE(remote_table, Remote, NULL, STATE_FIELD(Remote, connected),
                   STATE_FIELD(Remote, replaces_pad), STATE_FIELD(Remote, sideways),
                   STATE_FIELD(Remote, motion_plus), STATE_FIELD(Remote, pointing),
                   STATE_FIELD(Remote, sensed),
                   STATE_FIELD(Remote, extension, .below = REMOTE_EXTENSIONS),
                   STATE_FIELD(Remote, buttons), STATE_FIELD(Remote, classic_buttons),
                   STATE_FIELD(Remote, pointer), STATE_FIELD(Remote, tilt),
                   STATE_FIELD(Remote, stick), STATE_FIELD(Remote, nunchuk_tilt),
                   STATE_FIELD(Remote, right_stick), STATE_FIELD(Remote, triggers),
                   STATE_FIELD(Remote, acceleration), STATE_FIELD(Remote, rotation));

static STATE_TABLE(motion_table, Motion, NULL, STATE_FIELD(Motion, yaw), STATE_FIELD(Motion, pitch),
                   STATE_FIELD(Motion, roll), STATE_FIELD(Motion, shake_phase),
                   STATE_FIELD(Motion, acceleration), STATE_FIELD(Motion, rotation));

static STATE_TABLE(camera_table, Camera, NULL, STATE_FIELD(Camera, clocked),
                   STATE_FIELD(Camera, enabled), STATE_FIELD(Camera, registers));

static STATE_TABLE(cipher_table, Cipher, NULL, STATE_FIELD(Cipher, addends),
                   STATE_FIELD(Cipher, masks));

static STATE_TABLE(extension_table, Extension, NULL,
                   STATE_FIELD(Extension, kind, .below = REMOTE_EXTENSIONS),
                   STATE_FIELD(Extension, unplugged), STATE_FIELD(Extension, registers),
                   STATE_STRUCT(Extension, cipher, cipher_table),
                   STATE_STRUCT(Extension, motion, motion_table));

static STATE_TABLE(motion_plus_table, MotionPlus, NULL, STATE_FIELD(MotionPlus, present),
                   STATE_FIELD(MotionPlus, active), STATE_FIELD(MotionPlus, switching),
                   STATE_FIELD(MotionPlus, computing), STATE_FIELD(MotionPlus, registers));

static STATE_TABLE(speaker_table, WiimoteSpeaker, speaker_is_valid,
                   STATE_FIELD(WiimoteSpeaker, enabled), STATE_FIELD(WiimoteSpeaker, muted),
                   STATE_FIELD(WiimoteSpeaker, registers), STATE_FIELD(WiimoteSpeaker, predictor),
                   STATE_FIELD(WiimoteSpeaker, step), STATE_FIELD(WiimoteSpeaker, queue),
                   STATE_FIELD(WiimoteSpeaker, first),
                   STATE_FIELD(WiimoteSpeaker, count, .below = SPEAKER_QUEUE + 1),
                   STATE_FIELD(WiimoteSpeaker, phase));

static STATE_TABLE(session_table, WiimoteSession, NULL, STATE_FIELD(WiimoteSession, rumbling),
                   STATE_FIELD(WiimoteSession, continuous), STATE_FIELD(WiimoteSession, attached),
                   STATE_FIELD(WiimoteSession, lights), STATE_FIELD(WiimoteSession, mode),
                   STATE_FIELD(WiimoteSession, last_report),
                   STATE_FIELD(WiimoteSession, reads_registers),
                   STATE_FIELD(WiimoteSession, read_address),
                   STATE_FIELD(WiimoteSession, read_left),
                   STATE_STRUCT(WiimoteSession, motion, motion_table),
                   STATE_STRUCT(WiimoteSession, camera, camera_table),
                   STATE_STRUCT(WiimoteSession, extension, extension_table),
                   STATE_STRUCT(WiimoteSession, motion_plus, motion_plus_table),
                   STATE_STRUCT(WiimoteSession, speaker, speaker_table));

static STATE_TABLE(wiimote_table, Wiimote, NULL, STATE_STRUCT(Wiimote, input, remote_table),
                   STATE_FIELD(Wiimote, eeprom), STATE_STRUCT(Wiimote, session, session_table),
                   STATE_HOST(Wiimote, proof));

static STATE_TABLE(packet_table, Packet, NULL, STATE_FIELD(Packet, size, .below = PACKET_LIMIT + 1),
                   STATE_FIELD(Packet, data));

static STATE_TABLE(queue_table, PacketQueue, NULL, STATE_FIELD(PacketQueue, used),
                   STATE_FIELD(PacketQueue, data));

static STATE_TABLE(channel_table, L2capChannel, NULL, STATE_FIELD(L2capChannel, peer),
                   STATE_FIELD(L2capChannel, requested), STATE_FIELD(L2capChannel, configured_here),
                   STATE_FIELD(L2capChannel, configured_there));

static STATE_TABLE(l2cap_table, L2cap, NULL, STATE_FIELD(L2cap, handle),
                   STATE_FIELD(L2cap, calling), STATE_FIELD(L2cap, refused),
                   STATE_FIELD(L2cap, last_signal), STATE_STRUCT(L2cap, channels, channel_table),
                   STATE_STRUCT(L2cap, arriving, packet_table));

static STATE_TABLE(link_table, HciLink, NULL, STATE_FIELD(HciLink, state, .below = HCI_LINKED + 1),
                   STATE_FIELD(HciLink, asleep), STATE_FIELD(HciLink, has_key),
                   STATE_FIELD(HciLink, wait), STATE_FIELD(HciLink, policy),
                   STATE_FIELD(HciLink, key), STATE_STRUCT(HciLink, l2cap, l2cap_table),
                   STATE_STRUCT(HciLink, wiimote, wiimote_table));

static STATE_TABLE(settings_table, HciSettings, NULL, STATE_FIELD(HciSettings, scan),
                   STATE_FIELD(HciSettings, pin_type), STATE_FIELD(HciSettings, authentication),
                   STATE_FIELD(HciSettings, inquiry_mode),
                   STATE_FIELD(HciSettings, inquiry_scan_type),
                   STATE_FIELD(HciSettings, page_scan_type), STATE_FIELD(HciSettings, page_timeout),
                   STATE_FIELD(HciSettings, device_class), STATE_FIELD(HciSettings, name),
                   STATE_FIELD(HciSettings, inquiry_left),
                   STATE_FIELD(HciSettings, inquiry_period));

static STATE_TABLE(hci_table, Hci, NULL, STATE_STRUCT(Hci, settings, settings_table),
                   STATE_STRUCT(Hci, links, link_table), STATE_STRUCT(Hci, events, queue_table),
                   STATE_STRUCT(Hci, data, queue_table));

static STATE_TABLE(endpoint_table, BluetoothEndpoint, NULL,
                   STATE_FIELD(BluetoothEndpoint, count, .below = BLUETOOTH_READS + 1),
                   STATE_FIELD(BluetoothEndpoint, reads));

STATE_TABLE(bluetooth_table, Bluetooth, NULL, STATE_FIELD(Bluetooth, next_step),
            STATE_STRUCT(Bluetooth, events, endpoint_table),
            STATE_STRUCT(Bluetooth, data, endpoint_table), STATE_STRUCT(Bluetooth, hci, hci_table));
