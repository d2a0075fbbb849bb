#include "base/log.h"
#include "console/wii/devices.h"

#include <string.h>

/* A save state holds places in this list, so new devices go at its end. */
static const IosDevice *const devices[] = {
    &file_device,       &fs_device,         &es_device,           &stm_device,
    &stm_hook_device,   &net_daemon_device, &net_time_device,     &net_setup_device,
    &net_socket_device, &net_radio_device,  &net_secure_device,   &usb_hub_device,
    &usb_vendor_device, &usb_hid_device,    &usb_keyboard_device, &disc_device,
    &bluetooth_device,  &sdio_device,
};

/* The words of a request. */
enum { COMMAND, RESULT, DESCRIPTOR, ARGUMENTS, REQUEST_WORDS = 8 };

enum { VECTOR_SIZE = 8 };

/* Guesses. Taking time over large buffers also bounds the host's work in a frame. */
enum { ANSWER_TICKS = WII_TICKS_PER_SECOND / 15000, BYTES_PER_TICK = 8 };

/* Some programs pass effective addresses, which IOS's own mappings happen to allow. */
static uint32_t physical(uint32_t address) {
    return address & (WII_DMA_ADDRESS_MASK | (DMA_BLOCK - 1));
}

bool ios_buffer(Wii *wii, uint32_t address, uint32_t size, IosBuffer *buffer) {
    address = size ? physical(address) : 0;
    *buffer = (IosBuffer){machine_ram(wii_machine(wii), address, size), address, size};
    return buffer->data;
}

static bool parse_vectors(Wii *wii, const uint32_t *arguments, IosRequest *request) {
    uint32_t in_count = arguments[1], out_count = arguments[2];
    IosBuffer list;
    if (in_count > IOS_BUFFERS || out_count > IOS_BUFFERS ||
        !ios_buffer(wii, arguments[3], (in_count + out_count) * VECTOR_SIZE, &list))
        return false;
    request->in_count = in_count;
    request->out_count = out_count;
    for (unsigned i = 0; i < in_count + out_count; i++, list.data += VECTOR_SIZE)
        if (!ios_buffer(wii, load_be32(list.data), load_be32(list.data + 4),
                        i < in_count ? &request->in[i] : &request->out[i - in_count]))
            return false;
    return true;
}

static bool parse_buffers(Wii *wii, const uint32_t *arguments, IosRequest *request) {
    request->in_count = request->command == IOS_WRITE || request->command == IOS_IOCTL;
    request->out_count = request->command == IOS_READ || request->command == IOS_IOCTL;
    switch (request->command) {
    case IOS_OPEN:
    case IOS_CLOSE:
    case IOS_SEEK: return true;
    case IOS_READ: return ios_buffer(wii, arguments[0], arguments[1], request->out);
    case IOS_WRITE: return ios_buffer(wii, arguments[0], arguments[1], request->in);
    case IOS_IOCTL:
        return ios_buffer(wii, arguments[1], arguments[2], request->in) &&
               ios_buffer(wii, arguments[3], arguments[4], request->out);
    case IOS_IOCTLV: return parse_vectors(wii, arguments, request);
    default: return false;
    }
}

static const IosDevice *device_of(const IosFile *file) {
    return file->device - 1U < COUNT_OF(devices) ? devices[file->device - 1] : NULL;
}

/* Fails on a bad command, descriptor or buffer. The request has no address if it is not in RAM. An
 * open has no file yet, and its path and mode are in `code` and `origin`. */
static bool parse(Wii *wii, uint32_t address, IosRequest *request) {
    IosBuffer block, nothing;
    uint32_t words[REQUEST_WORDS];
    *request = (IosRequest){.ticks = ANSWER_TICKS};
    if (!ios_buffer(wii, address, sizeof words, &block) || !block.address)
        return false;
    for (size_t i = 0; i < REQUEST_WORDS; i++)
        words[i] = load_be32(block.data + 4 * i);
    ios_buffer(wii, 0, 0, &nothing);
    for (unsigned i = 0; i < IOS_BUFFERS; i++)
        request->in[i] = request->out[i] = nothing;
    request->address = block.address;
    request->command = words[COMMAND];
    request->code = words[ARGUMENTS];
    request->origin = words[ARGUMENTS + 1];
    if (request->command == IOS_OPEN)
        return true;
    if (words[DESCRIPTOR] >= IOS_FILES)
        return false;
    request->file = &wii->state.files[words[DESCRIPTOR]];
    return device_of(request->file) && parse_buffers(wii, words + ARGUMENTS, request);
}

static bool fits(const IosCall *call, const IosRequest *request) {
    bool enough = true;
    for (size_t i = 0; i < COUNT_OF(call->in); i++)
        enough &= request->in[i].size >= call->in[i];
    for (size_t i = 0; i < COUNT_OF(call->out); i++)
        enough &= request->out[i].size >= call->out[i];
    return enough;
}

static const IosCall *find_call(const IosDevice *device, const IosRequest *request) {
    for (const IosCall *call = device->calls; call < device->calls + device->call_count; call++)
        if (call->command == request->command &&
            (call->command < IOS_IOCTL || call->code == request->code || call->code == IOS_ANY))
            return call;
    return NULL;
}

bool ios_recall(Wii *wii, uint32_t address, IosRequest *request) {
    if (!parse(wii, address, request) || !request->file)
        return false;
    const IosCall *call = find_call(device_of(request->file), request);
    return call && fits(call, request);
}

void ios_clear_outputs(const IosRequest *request) {
    for (unsigned i = 0; i < request->out_count; i++)
        memset(request->out[i].data, 0, request->out[i].size);
}

static int32_t call_device(Wii *wii, IosRequest *request) {
    const IosDevice *device = device_of(request->file);
    const IosCall *call = find_call(device, request);
    if (!call && request->command <= IOS_CLOSE)
        return IOS_OK;
    if (!call)
        log_unimplemented("IOS has no command %d, number 0x%X, for %s", request->command,
                          request->code, device->path);
    if (!call || !fits(call, request))
        return IOS_INVALID;
    if (call->handler)
        return call->handler(wii, request);
    ios_clear_outputs(request);
    return IOS_OK;
}

/* From 1, or zero for none. */
static uint8_t device_at(const char *path) {
    const char *wanted = strncmp(path, "/dev/", strlen("/dev/")) == 0 ? path : file_device.path;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (strcmp(devices[i]->path, wanted) == 0)
            return i + 1;
    return 0;
}

static int32_t open_device(Wii *wii, IosRequest *request) {
    IosFile opened = {.mode = request->origin};
    IosBuffer letter;
    size_t length = 0;
    do {
        if (length == IOS_PATH_SIZE || !ios_buffer(wii, request->code + length, 1, &letter))
            return IOS_INVALID;
        opened.path[length++] = (char)*letter.data;
    } while (*letter.data);
    opened.device = device_at(opened.path);
    if (!opened.device)
        return IOS_ABSENT;
    int32_t descriptor = 0;
    while (wii->state.files[descriptor].device)
        if (++descriptor == IOS_FILES)
            return IOS_TOO_MANY;
    request->file = &wii->state.files[descriptor];
    *request->file = opened;
    int32_t result = call_device(wii, request);
    if (result < 0)
        *request->file = (IosFile){0};
    return result < 0 ? result : descriptor;
}

void ios_reply(Wii *wii, const IosRequest *request, int32_t result) {
    for (unsigned i = 0; i < request->out_count; i++)
        if (request->out[i].data && request->out[i].size)
            machine_ram_written(wii_machine(wii), request->out[i].address, request->out[i].size);
    ipc_answer(wii, (IpcAnswer){wii_now(wii) + request->ticks, request->address, request->command,
                                result});
}

uint64_t ios_serve(Wii *wii, uint32_t address) {
    IosRequest request;
    bool sound = parse(wii, address, &request);
    if (!request.address) {
        log_guest("the program sent IOS a request at 0x%08X, outside RAM", address);
        return 0;
    }
    int32_t result = !sound         ? IOS_INVALID
                     : request.file ? call_device(wii, &request)
                                    : open_device(wii, &request);
    if (sound && request.file && request.command == IOS_CLOSE)
        *request.file = (IosFile){0};
    if (result != IOS_LATER)
        ios_reply(wii, &request, result);
    uint64_t size = 0;
    for (unsigned i = 0; i < IOS_BUFFERS; i++)
        size += (uint64_t)request.in[i].size + request.out[i].size;
    return sound ? size / BYTES_PER_TICK : 0;
}

void ios_reset(Wii *wii) {
    memset(wii->state.files, 0, sizeof wii->state.files);
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (devices[i]->reset)
            devices[i]->reset(wii);
}
