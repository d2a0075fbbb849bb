/* The registers that the RSP shares with the CPU, and its DMA, which is over at once. */
#include "base/field.h"
#include "base/log.h"
#include "cpu/rsp/internal.h"

enum {
    IN_IMEM = RSP_MEMORY_SIZE,
    BYTES_PER_CYCLE = 8,
    LENGTH_ROW = FIELD(3, 9), /* Less one, and like the skip in units of 8 bytes. */
    LENGTH_ROWS = FIELD(12, 8),
    LENGTH_SKIP = FIELD(23, 9),
};

/* Most bits of the status are written by a pair: one that clears, and above it one that sets. */
enum { WRITE_HALT = 0, WRITE_CLEAR_BROKE = 2, WRITE_INTERRUPT = 3, WRITE_SINGLE_STEP = 5 };
enum { PAIR_CLEARS = 1, PAIR_SETS = 2 };

typedef struct Transfer {
    uint8_t *memory;
    uint32_t offset, address;
    bool to_ram;
} Transfer;

/* Moves bytes that do not wrap around the RSP's memory. */
static void move(RspChip *chip, const Transfer *transfer, uint32_t size) {
    const RspBus *bus = &chip->bus;
    uint8_t *memory = transfer->memory + transfer->offset;
    if (transfer->to_ram) {
        bus->write_ram(bus->context, transfer->address, memory, size);
        return;
    }
    bus->read_ram(bus->context, transfer->address, memory, size);
    if (transfer->memory == chip->imem)
        rsp_code_changed(chip, transfer->offset, size);
}

static void move_row(RspChip *chip, Transfer *transfer, uint32_t size) {
    while (size) {
        uint32_t part = MIN(size, RSP_MEMORY_SIZE - transfer->offset);
        move(chip, transfer, part);
        transfer->offset = (transfer->offset + part) & RSP_ADDRESS_MASK;
        transfer->address = (transfer->address + part) & RSP_RAM_MASK;
        size -= part;
    }
}

static void run_dma(RspChip *chip, uint32_t length, bool to_ram) {
    uint32_t *addresses = chip->core.scalar.addresses, *control = chip->core.scalar.control;
    uint32_t bank = addresses[RSP_MEMORY_ADDRESS] & IN_IMEM;
    Transfer transfer = {bank ? chip->imem : chip->dmem,
                         addresses[RSP_MEMORY_ADDRESS] & RSP_ADDRESS_MASK & ~7,
                         addresses[RSP_RAM_ADDRESS] & RSP_RAM_MASK, to_ram};
    uint32_t size = 8 * (field_get(length, LENGTH_ROW) + 1);
    uint32_t rows = field_get(length, LENGTH_ROWS) + 1;
    if (!chip->bus.may_move(chip->bus.context, size * rows))
        return;
    if (!rsp_chip_halted(chip))
        chip->core.left -= (int32_t)(size * rows / BYTES_PER_CYCLE);
    while (rows--) {
        move_row(chip, &transfer, size);
        if (rows)
            transfer.address =
                (transfer.address + 8 * field_get(length, LENGTH_SKIP)) & RSP_RAM_MASK;
    }
    control[RSP_DMA_BUSY] = rsp_chip_halted(chip) ? 0 : size;
    control[RSP_MEMORY_ADDRESS] = bank | transfer.offset;
    control[RSP_RAM_ADDRESS] = transfer.address;
    control[RSP_READ_LENGTH] = control[RSP_WRITE_LENGTH] =
        (length & field_mask(LENGTH_SKIP)) | field_mask(LENGTH_ROW);
}

static uint32_t apply_pair(uint32_t status, uint32_t bit, uint32_t pair) {
    pair &= PAIR_CLEARS | PAIR_SETS;
    return pair == PAIR_SETS ? status | bit : pair == PAIR_CLEARS ? status & ~bit : status;
}

static void write_status(RspChip *chip, uint32_t value) {
    uint32_t *status = &chip->core.scalar.control[RSP_STATUS];
    *status = apply_pair(*status, RSP_HALTED, value >> WRITE_HALT);
    if (value >> WRITE_CLEAR_BROKE & 1)
        *status &= ~RSP_BROKE;
    for (uint32_t bit = RSP_SINGLE_STEP, pairs = value >> WRITE_SINGLE_STEP;
         bit < RSP_SIGNAL_0 << 8; bit <<= 1, pairs >>= 2)
        *status = apply_pair(*status, bit, pairs);
    if (*status & RSP_SINGLE_STEP && !(*status & RSP_HALTED))
        log_unimplemented("the RSP's single steps");
    uint32_t interrupt = value >> WRITE_INTERRUPT & (PAIR_CLEARS | PAIR_SETS);
    if (interrupt == PAIR_CLEARS || interrupt == PAIR_SETS)
        chip->bus.interrupt(chip->bus.context, interrupt == PAIR_SETS);
}

uint32_t rsp_chip_read(RspChip *chip, RspRegister number) {
    uint32_t *control = chip->core.scalar.control, value = control[number];
    control[RSP_SEMAPHORE] |= number == RSP_SEMAPHORE;
    return number == RSP_DMA_BUSY ? 0 : value;
}

void rsp_chip_write(RspChip *chip, RspRegister number, uint32_t value) {
    if (number <= RSP_RAM_ADDRESS)
        chip->core.scalar.addresses[number] = value;
    else if (number <= RSP_WRITE_LENGTH)
        run_dma(chip, value, number == RSP_WRITE_LENGTH);
    else if (number == RSP_STATUS)
        write_status(chip, value);
    else if (number == RSP_SEMAPHORE)
        chip->core.scalar.control[number] = 0;
}

uint32_t rsp_chip_read_memory(const RspChip *chip, uint32_t address) {
    return load_be32((address & IN_IMEM ? chip->imem : chip->dmem) + (address & RSP_PC_MASK));
}

void rsp_chip_write_memory(RspChip *chip, uint32_t address, uint32_t word) {
    store_be32((address & IN_IMEM ? chip->imem : chip->dmem) + (address & RSP_PC_MASK), word);
    if (address & IN_IMEM)
        rsp_code_changed(chip, address & RSP_PC_MASK, 4);
}

void rsp_chip_break(RspChip *chip) {
    uint32_t *status = &chip->core.scalar.control[RSP_STATUS];
    *status |= RSP_HALTED | RSP_BROKE;
    chip->core.scalar.control[RSP_DMA_BUSY] = 0;
    if (*status & RSP_INTERRUPT_ON_BREAK)
        chip->bus.interrupt(chip->bus.context, true);
}
