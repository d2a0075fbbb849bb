#include "console/wii/wii.h"

#include <string.h>

enum {
    CONTROL_TRANSFER,
    BULK_TRANSFER,
    INTERRUPT_TRANSFER,
    SUSPEND = 5,
    RESUME,
    AWAIT_REMOVAL = 26
};
enum { EVENTS_IN = 0x81, DATA_IN = 0x82, DATA_OUT = 0x02, CLASS_REQUEST = 0x20 };

/* The time that a packet takes over USB is a guess. */
enum { STEP_TICKS = WII_TICKS_PER_SECOND / WIIMOTE_RATE, USB_TICKS = WII_TICKS_PER_SECOND / 4000 };

/* Data waits for earlier events, or it could arrive before the news of its connection. */
static bool has_delivery(const Bluetooth *bluetooth) {
    return bluetooth->hci.events.used ? bluetooth->events.count
                                      : bluetooth->hci.data.used && bluetooth->data.count;
}

static void deliver(Wii *wii, BluetoothEndpoint *endpoint, PacketQueue *queue) {
    IosRequest request;
    if (ios_recall(wii, endpoint->reads[0], &request))
        ios_reply(wii, &request,
                  (int32_t)packet_queue_take(queue, request.out[0].data, request.out[0].size));
    memmove(endpoint->reads, endpoint->reads + 1, --endpoint->count * sizeof *endpoint->reads);
}

static void schedule(Wii *wii) {
    const Bluetooth *bluetooth = &wii->state.bluetooth;
    uint64_t soon = has_delivery(bluetooth) ? wii_now(wii) + USB_TICKS : UINT64_MAX;
    if (bluetooth->next_step)
        machine_schedule(wii_machine(wii), wii->bluetooth_event, MIN(soon, bluetooth->next_step));
}

static void handle_event(void *context, uint64_t due) {
    Wii *wii = context;
    Bluetooth *bluetooth = &wii->state.bluetooth;
    Hci *hci = &bluetooth->hci;
    if (bluetooth->next_step && due >= bluetooth->next_step) {
        bluetooth->next_step = MAX(due + STEP_TICKS, wii_now(wii));
        hci_step(hci, wii->gamecube->options.widescreen);
    }
    if (has_delivery(bluetooth) && hci->events.used)
        deliver(wii, &bluetooth->events, &hci->events);
    else if (has_delivery(bluetooth))
        deliver(wii, &bluetooth->data, &hci->data);
    schedule(wii);
}

static void reset(Wii *wii) {
    Bluetooth *bluetooth = &wii->state.bluetooth;
    bluetooth->next_step = bluetooth->events.count = bluetooth->data.count = 0;
    hci_reset(&bluetooth->hci);
}

static int32_t open_device(Wii *wii, IosRequest *request) {
    (void)request;
    wii->state.bluetooth.next_step = wii_now(wii) + STEP_TICKS;
    schedule(wii);
    return IOS_OK;
}

static int32_t close_device(Wii *wii, IosRequest *request) {
    (void)request;
    reset(wii);
    return IOS_OK;
}

static int32_t send_command(Wii *wii, IosRequest *request) {
    if (request->in[0].data[0] != CLASS_REQUEST)
        return IOS_INVALID;
    hci_command(&wii->state.bluetooth.hci, (Bytes){request->out[0].data, request->out[0].size});
    schedule(wii);
    return (int32_t)request->out[0].size;
}

static int32_t hold_read(BluetoothEndpoint *endpoint, const IosRequest *request) {
    if (endpoint->count == BLUETOOTH_READS)
        return IOS_QUEUE_FULL;
    endpoint->reads[endpoint->count++] = request->address;
    return IOS_LATER;
}

static int32_t transfer(Wii *wii, IosRequest *request) {
    Bluetooth *bluetooth = &wii->state.bluetooth;
    unsigned endpoint = request->in[0].data[0];
    int32_t result = endpoint == EVENTS_IN  ? hold_read(&bluetooth->events, request)
                     : endpoint == DATA_IN  ? hold_read(&bluetooth->data, request)
                     : endpoint == DATA_OUT ? (int32_t)request->out[0].size
                                            : IOS_INVALID;
    if (endpoint == DATA_OUT)
        hci_send_data(&bluetooth->hci, (Bytes){request->out[0].data, request->out[0].size});
    schedule(wii);
    return result;
}

static int32_t await_removal(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return IOS_LATER;
}

static const IosCall calls[] = {
    {IOS_OPEN, .handler = open_device},
    {IOS_CLOSE, .handler = close_device},
    {IOS_IOCTLV, CONTROL_TRANSFER, send_command, .in = {1}},
    {IOS_IOCTLV, BULK_TRANSFER, transfer, .in = {1}, .out = {1}},
    {IOS_IOCTLV, INTERRUPT_TRANSFER, transfer, .in = {1}, .out = {1}},
    {IOS_IOCTL, .code = SUSPEND},
    {IOS_IOCTL, .code = RESUME},
    {IOS_IOCTL, AWAIT_REMOVAL, .handler = await_removal},
};

const IosDevice bluetooth_device = {"/dev/usb/oh1/57e/305", calls, COUNT_OF(calls), reset};

static void add_speakers(void *context, SoundSample *samples, size_t count, double rate) {
    Hci *hci = context;
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++)
        wiimote_speaker_mix(&link->wiimote.session.speaker, samples, count, rate);
}

_Static_assert(sizeof(MotionPlusProof) == CONSOLE_MOTION_PLUS_PROOF_SIZE, "it is three numbers");

void bluetooth_attach(Wii *wii) {
    Hci *hci = &wii->state.bluetooth.hci;
    Bytes proof = wii->gamecube->options.motion_plus_proof;
    hci_init(hci);
    for (unsigned i = 0; proof.size && i < HCI_REMOTES; i++)
        memcpy(&hci->links[i].wiimote.proof, proof.data, sizeof(MotionPlusProof));
    wii->bluetooth_event = machine_add_event(wii_machine(wii), handle_event, wii);
    machine_name_event(wii_machine(wii), wii->bluetooth_event, "bluetooth");
    wii->gamecube->mixer_input = (MixerInput){add_speakers, hci};
}

bool bluetooth_set_remote(Wii *wii, unsigned port, const Remote *remote) {
    HciLink *link = &wii->state.bluetooth.hci.links[port];
    link->wiimote.input = *remote;
    return l2cap_ready(&link->l2cap);
}

bool bluetooth_rumble(const Wii *wii, unsigned port) {
    return wii->state.bluetooth.hci.links[port].wiimote.session.rumbling;
}
