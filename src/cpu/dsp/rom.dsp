# ferry's boot ROM for the sound DSP, in the syntax of assemble.h. Each `org` is an address at which
# microcode enters the console's ROM; what it passes there and expects back is said above it.
# Every word that is not given here halts.

DMA_CONTROL = 0xFFC9
DMA_LENGTH = 0xFFCB
DMA_DSP = 0xFFCD
DMA_HIGH = 0xFFCE
DMA_LOW = 0xFFCF
TO_CPU_HIGH = 0xFFFC
TO_CPU_LOW = 0xFFFD
TO_DSP_HIGH = 0xFFFE
TO_DSP_LOW = 0xFFFF

# Reset. Greets the CPU, which then mails pairs of a name and a value; the last is where to start.
        org 0x8000
        lri sr, 0x2000
        lri cr, 0xFF
        si TO_CPU_HIGH, 0x8071
        si TO_CPU_LOW, 0xFEED
pair:   call await_mail
        clr ac1
        lrs ac1.m, TO_DSP_LOW
        lri ax0.h, 0x00F3
        xorr ac0, ax0.h
        andf ac0, 0x7FFF
        jmp.lnz pair                # Not a name.
        call await_mail
        lrs ax0.h, TO_DSP_HIGH
        lrs ax0.l, TO_DSP_LOW
        lsl ac1, 8                  # The name's letter, from A to D, is now the top of ac1,
        asr ac1, -8                 # and so gives it the sign that cmpi's operand has.
        cmpi ac1, 0xA001            # The code's place in main memory,
        if.z
        mrr ix0, ax0.h
        if.z
        mrr ix1, ax0.l
        cmpi ac1, 0xC002            # its place in the DSP,
        if.z
        mrr ix2, ax0.l
        cmpi ac1, 0xA002            # and its length.
        if.z
        mrr ix3, ax0.l
        cmpi ac1, 0xD001
        jmp.nz pair
        mrr ar0, ax0.l
        jmp load_code

# Waits for mail from the CPU, and leaves its high half in ac0.m.
        org 0x8078
await_mail:
        lrs ac0.m, TO_DSP_HIGH
        andf ac0, 0x8000
        ret.lnz
        jmp await_mail

# Waits until the CPU has taken our mail.
        org 0x807E
await_room:
        lrs ac0.m, TO_CPU_HIGH
        andf ac0, 0x8000
        ret.lz
        jmp await_room

# Saves ax1.l bytes of data memory, from ax1.h on, at ax0 in main memory.
        org 0x808B
        si DMA_CONTROL, 1
move_data:
        sr DMA_DSP, ax1.h
        sr DMA_LOW, ax0.l
        sr DMA_HIGH, ax0.h
        sr DMA_LENGTH, ax1.l        # Our transfers end before the next instruction.
        ret

# Changes task. Loads data as above, then ix3 bytes of code from ix0:ix1 to ix2, and starts at ar0.
        org 0x80B5
        set16
        jmp load_task
        org 0x80BC
load_task:
        si DMA_CONTROL, 0
        call move_data
load_code:
        si DMA_CONTROL, 2
        sr DMA_DSP, ix2
        sr DMA_LOW, ix1
        sr DMA_HIGH, ix0
        sr DMA_LENGTH, ix3
        clr ac0
        clr ac1
        jmpr ar0

# The mixers scale 32 samples at ar0 and add them to 32 double words at ar2. ar1 points to a volume
# and its step for each sample. They leave the last scaled sample in ax0.l. Those for two channels
# take the second's samples at ix0 and sums at ix1, and leave its last sample in ax1.h.

# Two channels at steady volumes. The first one's sums go to ar3.
        org 0x80E7
        call mix_steady
        mrr ar3, ix1
        call second_channel
        nx : ir ar1
        call mix_steady
both_lasts:
        mrr ax1.h, ax0.l
        mrr ax0.l, ix0
        ret
second_channel:
        mrr ar2, ix1
        mrr ar0, ix0
        mrr ix0, ax0.l
        ret

# One channel at a steady volume. The sums go to ar3, whose new value is also left in ax1.h.
        org 0x81F9
mix_steady:
        lris ax0.l, 0
        lrri ac1.l, ar1
mix:    bloopi 32, mixed            # The volume is ac1.l, and its step ax0.l.
        addaxl ac1, ax0.l : mv ax1.l, ac1.l
        nx : l ax0.h, ar0
        mulx high, low : l ac0.m, ar2
        nx : l ac0.l, ar2
        lsl16 ac0
        addp ac0
        asr16 ac0
        nx : s ar3, ac0.m
mixed:  movp ac0 : s ar3, ac0.l
        mrr ax1.h, ar3
        nx : mv ax0.l, ac0.m
        ret

# Two channels with ramps.
        org 0x8282
        call mix_ramp
        call second_channel
        call mix_ramp
        jmp both_lasts

# One channel with a ramp. The sums stay in place, ar3 is kept, and the volume is written back.
        org 0x845D
mix_ramp:
        mrr ix2, ar3
        mrr ar3, ar2
        lrri ac1.l, ar1
        lrrd ax0.l, ar1
        call mix
        nx : s ar1, ac1.l
        nx : ir ar1
        mrr ar3, ix2
        ret

# A console works out here, with secret constants, the answer that unlocks a memory card. Our cards
# take whatever the game then finds in its place.
        org 0x8644
        ret
