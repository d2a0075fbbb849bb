/* The RSP's registers, as both tiers see them. Emitted code includes this too. */
#pragma once

#include "cpu/rsp/lanes.h"

enum {
    RSP_MEMORY_SIZE = 0x1000, /* Of DMEM, and of IMEM. */
    RSP_WORDS = RSP_MEMORY_SIZE / 4,
    RSP_ADDRESS_MASK = RSP_MEMORY_SIZE - 1,
    RSP_PC_MASK = RSP_MEMORY_SIZE - 4,
    RSP_RAM_MASK = 0xFFFFF8,
    RSP_ESTIMATES = 512,
};

/* COP0's registers, which the CPU reaches too. The RDP's follow them. */
typedef enum RspRegister {
    RSP_MEMORY_ADDRESS,
    RSP_RAM_ADDRESS,
    RSP_READ_LENGTH,
    RSP_WRITE_LENGTH,
    RSP_STATUS,
    RSP_DMA_FULL,
    RSP_DMA_BUSY, /* Reads as 0. Holds the bytes of a transfer that microcode has not seen move. */
    RSP_SEMAPHORE,
    RSP_REGISTERS,
} RspRegister;

/* What an instruction leaves to the chip: a write to a register of COP0, by number, or these. */
enum { RSP_REQUEST_BREAK = 16, RSP_REQUEST_NONE };

/* Any bytes are valid. */
typedef struct RspVectorUnit {
    RspLanes registers[32];
    RspLanes high, middle, low; /* The accumulator. */
    RspLanes carry, unequal;    /* Masks: VCO, */
    RspLanes compared, clipped; /* VCC, */
    RspLanes extension;         /* and VCE. */
    uint32_t divide_in;         /* The upper half of the next input, with bit 16 set if it is. */
    uint32_t divide_out;
    uint32_t unused[2];
} RspVectorUnit;

typedef struct RspScalarUnit {
    uint32_t registers[32];
    uint32_t pc, next; /* These are 4 apart, except in a delay slot. */
    uint32_t control[RSP_REGISTERS];
    uint32_t addresses[2]; /* For transfers, which leave them as they are. */
} RspScalarUnit;

typedef struct RspCore {
    RspVectorUnit vector;
    RspScalarUnit scalar;

    int32_t left; /* Cycles of this slice. It ends at the first step backwards with none left. */
    uint32_t request, request_value;
    uint32_t (*read_rdp)(void *context, unsigned number);
    void *context;
    uint16_t estimates[2][RSP_ESTIMATES]; /* Of reciprocals, and of reciprocal square roots. */
} RspCore;

/* Native code, good for any IMEM that has the words that it used. */
enum { RSP_USED = 1, RSP_ENTRY = 2 };

typedef struct RspUnit {
    /* Runs from an entry. Returns false where it lacks code, and true at a request or at the end of
     * the slice. */
    bool (*run)(RspCore *core, uint8_t *dmem);
    uint32_t words[RSP_WORDS];
    uint8_t marks[RSP_WORDS];
} RspUnit;

#define RSP_UNIT_SYMBOL "ferry_rsp_unit"
