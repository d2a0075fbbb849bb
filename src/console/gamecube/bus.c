#include "console/gamecube/bus.h"

#include "base/field.h"
#include "base/log.h"
#include "console/gamecube/gamecube.h"

enum { PIPE = BUS_BASE + 0x8000, SLOT_SIZE = 0x400 };

/* Where a Wii has its second RAM. Programs probe here, and expect an error from a GameCube. */
enum { BEYOND = 0x10000000, BEYOND_SIZE = 0x10000000 };

/* A Wii has DI, SI, EXI and AI at a second address too. */
enum { WII_MIRROR = 0x0D000000, MIRRORED = 0x6000, MIRRORED_SIZE = 0x1000 };

typedef struct BusDevice {
    uint32_t size;
    unsigned width; /* Of a register, in bytes. */
    DeviceRead *read;
    DeviceWrite *write;
    uint32_t ignored; /* Bits of the address that the device does not decode. */
} BusDevice;

static uint32_t cp_read(Gamecube *gamecube, uint32_t offset) {
    return gx_cp_read(gamecube->gx, offset);
}

static void cp_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    gx_cp_write(gamecube->gx, offset, value);
}

static uint32_t pe_read(Gamecube *gamecube, uint32_t offset) {
    return gx_pe_read(gamecube->gx, offset);
}

static void pe_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    gx_pe_write(gamecube->gx, offset, value);
}

#define SLOT(offset) ((offset) / SLOT_SIZE)

static const BusDevice devices[(PIPE - BUS_BASE) / SLOT_SIZE] = {
    [SLOT(0x0000)] = {GX_REGISTERS_SIZE, 2, cp_read, cp_write, 0},
    [SLOT(0x1000)] = {GX_REGISTERS_SIZE, 2, pe_read, pe_write, 0},
    [SLOT(0x2000)] = {VI_SIZE, 2, vi_read, vi_write, 0},
    [SLOT(0x3000)] = {PI_SIZE, 4, pi_read, pi_write, 0},
    [SLOT(0x4000)] = {MI_SIZE, 2, mi_read, mi_write, 0},
    [SLOT(0x5000)] = {DSP_SIZE, 2, dsp_read, dsp_write, 0},
    [SLOT(0x6000)] = {DI_SIZE, 4, di_read, di_write, 0},
    [SLOT(0x6400)] = {SI_SIZE, 4, si_read, si_write, 0},
    [SLOT(0x6800)] = {EXI_SIZE, 4, exi_read, exi_write, EXI_MIRROR},
    [SLOT(0x6C00)] = {AI_SIZE, 4, ai_read, ai_write, 0},
};

static uint32_t device_offset(const BusDevice *device, uint32_t address) {
    return address % SLOT_SIZE & ~device->ignored & -device->width;
}

static const BusDevice *find_device(uint32_t address, unsigned size) {
    uint32_t slot = (address - BUS_BASE) / SLOT_SIZE;
    if (slot < COUNT_OF(devices) && device_offset(&devices[slot], address) < devices[slot].size &&
        address % size == 0)
        return &devices[slot];
    log_guest("the program used %u bytes at 0x%08X, where there is no register", size, address);
    return NULL;
}

/* The part of a register that an access no wider than it touches. */
static unsigned lane(const BusDevice *device, uint32_t address, unsigned size) {
    return FIELD((device->width - size - (address & (device->width - 1))) * 8, size * 8);
}

uint32_t bus_read(Gamecube *gamecube, uint32_t address, unsigned size) {
    const BusDevice *device = find_device(address, size);
    if (!device)
        return 0;
    uint32_t offset = device_offset(device, address);
    uint32_t value = device->read(gamecube, offset);
    if (size > device->width)
        return value << 16 | device->read(gamecube, offset + 2);
    return field_get(value, lane(device, address, size));
}

void bus_write(Gamecube *gamecube, uint32_t address, unsigned size, uint32_t value) {
    const BusDevice *device = find_device(address, size);
    if (!device)
        return;
    uint32_t offset = device_offset(device, address);
    if (size > device->width) {
        device->write(gamecube, offset, value >> 16);
        device->write(gamecube, offset + 2, value & 0xFFFF);
        return;
    }
    /* A guess: a narrow write leaves the rest of the register as it reads. */
    uint32_t rest = size < device->width ? device->read(gamecube, offset) : 0;
    device->write(gamecube, offset, field_set(rest, lane(device, address, size), value));
}

static uint32_t read_mapped(void *gamecube, uint32_t offset, unsigned size) {
    return bus_read(gamecube, BUS_BASE + offset, size);
}

static void write_mapped(void *gamecube, uint32_t offset, unsigned size, uint32_t value) {
    bus_write(gamecube, BUS_BASE + offset, size, value);
}

static uint32_t read_mirror(void *gamecube, uint32_t offset, unsigned size) {
    return read_mapped(gamecube, MIRRORED + offset, size);
}

static void write_mirror(void *gamecube, uint32_t offset, unsigned size, uint32_t value) {
    write_mapped(gamecube, MIRRORED + offset, size, value);
}

static void write_pipe(void *gamecube, Bytes bursts) {
    pi_write_fifo(gamecube, bursts);
}

static uint32_t read_beyond(void *gamecube, uint32_t offset, unsigned size) {
    log_debug("the program used %u bytes at 0x%08X, beyond memory", size, BEYOND + offset);
    pi_set_interrupt(gamecube, PI_ERROR, true);
    return 0;
}

static void write_beyond(void *gamecube, uint32_t offset, unsigned size, uint32_t value) {
    (void)value;
    read_beyond(gamecube, offset, size);
}

void bus_attach(Gamecube *gamecube) {
    MachineDevice mirror = {WII_MIRROR + MIRRORED, MIRRORED_SIZE, read_mirror, write_mirror,
                            gamecube};
    MachineDevice beyond = {BEYOND, BEYOND_SIZE, read_beyond, write_beyond, gamecube};
    machine_map_device(gamecube->machine, gamecube->in_wii ? mirror : beyond);
    machine_map_device(gamecube->machine, (MachineDevice){BUS_BASE, PIPE - BUS_BASE, read_mapped,
                                                          write_mapped, gamecube});
    machine_map_pipe(gamecube->machine, PIPE, write_pipe, gamecube);
}
