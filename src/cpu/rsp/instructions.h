/* The RSP's instruction set. The decoder, interpreter and emitter all come from these rows.
 *
 *     X(name, group, number, kind, meaning)
 *
 * The group says which field of the word holds the number. A meaning is C in the terms of
 * meaning.h. A word with no row does nothing, unless it is a vector operation: see `vzero`. */
#pragma once

typedef enum RspGroup {
    RSP_MAIN,
    RSP_SPECIAL,
    RSP_REGIMM,
    RSP_COP0,
    RSP_COP2,
    RSP_VECTOR,
    RSP_LWC2,
    RSP_SWC2,
    RSP_GROUPS,
} RspGroup;

typedef enum RspKind {
    RSP_PLAIN,    /* Changes a scalar register at most. */
    RSP_WORK,     /* May change anything else that is the core's. */
    RSP_REQUEST,  /* May leave a request. */
    RSP_BRANCH,   /* If it sets `taken`, goes on after its delay slot at an offset, */
    RSP_JUMP,     /* at an address, */
    RSP_INDIRECT, /* or at `target`. */
} RspKind;

// clang-format off

#define RSP_SCALAR_ROWS(X) \
    X(sll,    SPECIAL,  0, PLAIN,    SET(RD, T << SHIFT)) \
    X(srl,    SPECIAL,  2, PLAIN,    SET(RD, T >> SHIFT)) \
    X(sra,    SPECIAL,  3, PLAIN,    SET(RD, (int32_t)T >> SHIFT)) \
    X(sllv,   SPECIAL,  4, PLAIN,    SET(RD, T << (S & 31))) \
    X(srlv,   SPECIAL,  6, PLAIN,    SET(RD, T >> (S & 31))) \
    X(srav,   SPECIAL,  7, PLAIN,    SET(RD, (int32_t)T >> (S & 31))) \
    X(jr,     SPECIAL,  8, INDIRECT, TAKE(true); x->target = S) \
    X(jalr,   SPECIAL,  9, INDIRECT, TAKE(true); x->target = S; LINK(RD)) \
    X(break,  SPECIAL, 13, REQUEST,  rsp_request(x, RSP_REQUEST_BREAK, 0)) \
    X(add,    SPECIAL, 32, PLAIN,    SET(RD, S + T)) \
    X(addu,   SPECIAL, 33, PLAIN,    SET(RD, S + T)) \
    X(sub,    SPECIAL, 34, PLAIN,    SET(RD, S - T)) \
    X(subu,   SPECIAL, 35, PLAIN,    SET(RD, S - T)) \
    X(and,    SPECIAL, 36, PLAIN,    SET(RD, S & T)) \
    X(or,     SPECIAL, 37, PLAIN,    SET(RD, S | T)) \
    X(xor,    SPECIAL, 38, PLAIN,    SET(RD, S ^ T)) \
    X(nor,    SPECIAL, 39, PLAIN,    SET(RD, ~(S | T))) \
    X(slt,    SPECIAL, 42, PLAIN,    SET(RD, (int32_t)S < (int32_t)T)) \
    X(sltu,   SPECIAL, 43, PLAIN,    SET(RD, S < T)) \
    X(bltz,   REGIMM,   0, BRANCH,   TAKE((int32_t)S < 0)) \
    X(bgez,   REGIMM,   1, BRANCH,   TAKE((int32_t)S >= 0)) \
    X(bltzal, REGIMM,  16, BRANCH,   TAKE((int32_t)S < 0); LINK(31)) \
    X(bgezal, REGIMM,  17, BRANCH,   TAKE((int32_t)S >= 0); LINK(31)) \
    X(j,      MAIN,     2, JUMP,     TAKE(true)) \
    X(jal,    MAIN,     3, JUMP,     TAKE(true); LINK(31)) \
    X(beq,    MAIN,     4, BRANCH,   TAKE(S == T)) \
    X(bne,    MAIN,     5, BRANCH,   TAKE(S != T)) \
    X(blez,   MAIN,     6, BRANCH,   TAKE((int32_t)S <= 0)) \
    X(bgtz,   MAIN,     7, BRANCH,   TAKE((int32_t)S > 0)) \
    X(addi,   MAIN,     8, PLAIN,    SET(RT, S + SIGNED)) \
    X(addiu,  MAIN,     9, PLAIN,    SET(RT, S + SIGNED)) \
    X(slti,   MAIN,    10, PLAIN,    SET(RT, (int32_t)S < SIGNED)) \
    X(sltiu,  MAIN,    11, PLAIN,    SET(RT, S < (uint32_t)SIGNED)) \
    X(andi,   MAIN,    12, PLAIN,    SET(RT, S & UNSIGNED)) \
    X(ori,    MAIN,    13, PLAIN,    SET(RT, S | UNSIGNED)) \
    X(xori,   MAIN,    14, PLAIN,    SET(RT, S ^ UNSIGNED)) \
    X(lui,    MAIN,    15, PLAIN,    SET(RT, UNSIGNED << 16)) \
    X(lb,     MAIN,    32, PLAIN,    SET(RT, (int8_t)LOAD(1))) \
    X(lh,     MAIN,    33, PLAIN,    SET(RT, (int16_t)LOAD(2))) \
    X(lw,     MAIN,    35, PLAIN,    SET(RT, LOAD(4))) \
    X(lbu,    MAIN,    36, PLAIN,    SET(RT, LOAD(1))) \
    X(lhu,    MAIN,    37, PLAIN,    SET(RT, LOAD(2))) \
    X(lwu,    MAIN,    39, PLAIN,    SET(RT, LOAD(4))) \
    X(sb,     MAIN,    40, WORK,     STORE(1)) \
    X(sh,     MAIN,    41, WORK,     STORE(2)) \
    X(sw,     MAIN,    43, WORK,     STORE(4)) \
    X(mfc0,   COP0,     0, PLAIN,    SET(RT, rsp_read_control(x->c, RD & 15))) \
    X(mtc0,   COP0,     4, REQUEST,  rsp_write_control(x, RD & 15, T)) \
    X(mfc2,   COP2,     0, PLAIN,    SET(RT, (int16_t)rsp_take_half(V(RD), BYTE))) \
    X(cfc2,   COP2,     2, PLAIN,    SET(RT, (int16_t)rsp_read_flags(U, RD & 3))) \
    X(mtc2,   COP2,     4, WORK,     rsp_put_half(&V(RD), BYTE, T)) \
    X(ctc2,   COP2,     6, WORK,     rsp_write_flags(U, RD & 3, T))

/* The number in AT is the unit of the offset. */
#define RSP_TRANSFER_ROWS(X) \
    X(lbv, LWC2,  0, WORK, rsp_load_bytes(&V(RT), BYTE, x->dmem, AT(1), 1)) \
    X(lsv, LWC2,  1, WORK, rsp_load_bytes(&V(RT), BYTE, x->dmem, AT(2), 2)) \
    X(llv, LWC2,  2, WORK, rsp_load_bytes(&V(RT), BYTE, x->dmem, AT(4), 4)) \
    X(ldv, LWC2,  3, WORK, rsp_load_bytes(&V(RT), BYTE, x->dmem, AT(8), 8)) \
    X(lqv, LWC2,  4, WORK, rsp_load_line(&V(RT), BYTE, x->dmem, AT(16), false)) \
    X(lrv, LWC2,  5, WORK, rsp_load_line(&V(RT), BYTE, x->dmem, AT(16), true)) \
    X(lpv, LWC2,  6, WORK, V(RT) = rsp_unpack(x->dmem, AT(8), RSP_LANE_NUMBERS - BYTE)) \
    X(luv, LWC2,  7, WORK, V(RT) = rsp_unpack(x->dmem, AT(8), RSP_LANE_NUMBERS - BYTE) >> 1) \
    X(lhv, LWC2,  8, WORK, V(RT) = rsp_unpack(x->dmem, AT(16), 2 * RSP_LANE_NUMBERS - BYTE) >> 1) \
    X(lfv, LWC2,  9, WORK, rsp_load_fourths(&V(RT), BYTE, x->dmem, AT(16))) \
    X(ltv, LWC2, 11, WORK, rsp_load_transposed(&V(RT & 24), BYTE, x->dmem, AT(16))) \
    X(sbv, SWC2,  0, WORK, rsp_store(x->dmem, AT(1), rsp_bytes_from(V(RT), BYTE), 1)) \
    X(ssv, SWC2,  1, WORK, rsp_store(x->dmem, AT(2), rsp_bytes_from(V(RT), BYTE), 2)) \
    X(slv, SWC2,  2, WORK, rsp_store(x->dmem, AT(4), rsp_bytes_from(V(RT), BYTE), 4)) \
    X(sdv, SWC2,  3, WORK, rsp_store(x->dmem, AT(8), rsp_bytes_from(V(RT), BYTE), 8)) \
    X(sqv, SWC2,  4, WORK, rsp_store_line(V(RT), BYTE, x->dmem, AT(16), false)) \
    X(srv, SWC2,  5, WORK, rsp_store_line(V(RT), BYTE, x->dmem, AT(16), true)) \
    X(spv, SWC2,  6, WORK, rsp_store(x->dmem, AT(8), rsp_pack(V(RT), BYTE), 8)) \
    X(suv, SWC2,  7, WORK, rsp_store(x->dmem, AT(8), rsp_pack(V(RT), BYTE + 8), 8)) \
    X(shv, SWC2,  8, WORK, rsp_store_around(x->dmem, AT(16), rsp_pack_halves(V(RT), BYTE), 2)) \
    X(sfv, SWC2,  9, WORK, rsp_store_around(x->dmem, AT(16), rsp_pack_fourths(V(RT), BYTE), 4)) \
    X(swv, SWC2, 10, WORK, rsp_store_around(x->dmem, AT(16), rsp_bytes_from(V(RT), BYTE), 1)) \
    X(stv, SWC2, 11, WORK, rsp_store_transposed(&V(RT & 24), BYTE, x->dmem, AT(16)))

/* A multiplication that starts the accumulator afresh, and one that adds to it. */
#define RSP_MULTIPLYING(X, fresh, adding, number, start, product, clamp) \
    X(fresh,  VECTOR, number,       WORK, rsp_start(U, start); rsp_add_##product(U, VS, VT); VD = rsp_clamp_##clamp(U)) \
    X(adding, VECTOR, (number) + 8, WORK, rsp_add_##product(U, VS, VT); VD = rsp_clamp_##clamp(U))

/* `vzero` stands for all the numbers that have no row. */
#define RSP_VECTOR_ROWS(X) \
    RSP_MULTIPLYING(X, vmulf, vmacf, 0, 0x8000, fractions, signed) \
    RSP_MULTIPLYING(X, vmulu, vmacu, 1, 0x8000, fractions, unsigned) \
    RSP_MULTIPLYING(X, vmudl, vmadl, 4, 0,      low_low,   low) \
    RSP_MULTIPLYING(X, vmudm, vmadm, 5, 0,      high_low,  signed) \
    RSP_MULTIPLYING(X, vmudn, vmadn, 6, 0,      low_high,  low) \
    RSP_MULTIPLYING(X, vmudh, vmadh, 7, 0,      high_high, signed) \
    X(vrndp, VECTOR,  2, WORK, VD = rsp_round(U, VT & ~rsp_negative(U->high), RD & 1)) \
    X(vmulq, VECTOR,  3, WORK, VD = rsp_quantise(U, VS, VT)) \
    X(vrndn, VECTOR, 10, WORK, VD = rsp_round(U, VT & rsp_negative(U->high), RD & 1)) \
    X(vmacq, VECTOR, 11, WORK, VD = rsp_make_odd(U)) \
    X(vadd,  VECTOR, 16, WORK, VD = rsp_sum(U, VS, VT, U->carry)) \
    X(vsub,  VECTOR, 17, WORK, VD = rsp_sum(U, VS, ~VT, ~U->carry)) \
    X(vzero, VECTOR, 18, WORK, U->low = VS + VT; VD = (RspLanes){0}) \
    X(vabs,  VECTOR, 19, WORK, VD = rsp_apply_sign(U, VS, VT)) \
    X(vaddc, VECTOR, 20, WORK, RESULT(rsp_carry(U, VS + VT, RSP_MASK(VS + VT < VS), (RspLanes){0}))) \
    X(vsubc, VECTOR, 21, WORK, RESULT(rsp_carry(U, VS - VT, RSP_MASK(VS < VT), RSP_MASK(VS != VT)))) \
    X(vsar,  VECTOR, 29, WORK, VD = rsp_accumulator(U, ELEMENT)) \
    X(vlt,   VECTOR, 32, WORK, SELECT(rsp_below(U, VS, VT))) \
    X(veq,   VECTOR, 33, WORK, SELECT(RSP_MASK(VS == VT) & ~U->unequal)) \
    X(vne,   VECTOR, 34, WORK, SELECT(RSP_MASK(VS != VT) | U->unequal)) \
    X(vge,   VECTOR, 35, WORK, SELECT(~rsp_below(U, VS, VT))) \
    X(vcl,   VECTOR, 36, WORK, RESULT(rsp_clip_low(U, VS, VT))) \
    X(vch,   VECTOR, 37, WORK, RESULT(rsp_clip_high(U, VS, VT))) \
    X(vcr,   VECTOR, 38, WORK, RESULT(rsp_clip_reverse(U, VS, VT))) \
    X(vmrg,  VECTOR, 39, WORK, RESULT(rsp_merge(U, VS, VT))) \
    X(vand,  VECTOR, 40, WORK, RESULT(VS & VT)) \
    X(vnand, VECTOR, 41, WORK, RESULT(~(VS & VT))) \
    X(vor,   VECTOR, 42, WORK, RESULT(VS | VT)) \
    X(vnor,  VECTOR, 43, WORK, RESULT(~(VS | VT))) \
    X(vxor,  VECTOR, 44, WORK, RESULT(VS ^ VT)) \
    X(vnxor, VECTOR, 45, WORK, RESULT(~(VS ^ VT))) \
    X(vrcp,  VECTOR, 48, WORK, LANE(rsp_divide(x->c, ONE, false, false))) \
    X(vrcpl, VECTOR, 49, WORK, LANE(rsp_divide(x->c, ONE, true, false))) \
    X(vrcph, VECTOR, 50, WORK, LANE(rsp_divide_high(U, ONE))) \
    X(vmov,  VECTOR, 51, WORK, LANE(VT[RD & 7])) \
    X(vrsq,  VECTOR, 52, WORK, LANE(rsp_divide(x->c, ONE, false, true))) \
    X(vrsql, VECTOR, 53, WORK, LANE(rsp_divide(x->c, ONE, true, true))) \
    X(vrsqh, VECTOR, 54, WORK, LANE(rsp_divide_high(U, ONE))) \
    X(vnop,  VECTOR, 55, PLAIN, ) \
    X(vnull, VECTOR, 63, PLAIN, )

#define RSP_ROWS(X) RSP_SCALAR_ROWS(X) RSP_TRANSFER_ROWS(X) RSP_VECTOR_ROWS(X)

// clang-format on
