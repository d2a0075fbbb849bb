/* ES's calls that use a console's keys. Ours are made up, and the same for everyone: what is
 * encrypted here decrypts here, and certificates and signatures have the right form but prove
 * nothing. */
#include "console/wii/es_keys.h"

#include "console/wii/wii.h"
#include "formats/aes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    CERTIFICATE_SIGNATURE = 0x004,
    CERTIFICATE_ISSUER = 0x080,
    CERTIFICATE_KEY_TYPE = 0x0C0,
    CERTIFICATE_NAME = 0x0C4,
    CERTIFICATE_KEY = 0x108, /* A point, which is as long as a signature. */
    NAME_SIZE = 0x40,
};

enum { SIGNATURE_ECC = 0x10002, KEY_ECC = 2, FILLER = 0x01 };

#define MAKER "Root-CA00000001-MS00000002"
#define CONSOLE "NG%08x"

/* All but the two names. */
static char *begin_certificate(uint8_t *certificate) {
    memset(certificate, 0, ES_CERTIFICATE_SIZE);
    store_be32(certificate, SIGNATURE_ECC);
    memset(certificate + CERTIFICATE_SIGNATURE, FILLER, ES_SIGNATURE_SIZE);
    store_be32(certificate + CERTIFICATE_KEY_TYPE, KEY_ECC);
    memset(certificate + CERTIFICATE_KEY, FILLER, ES_SIGNATURE_SIZE);
    return (char *)certificate;
}

int32_t es_get_certificate(Wii *wii, IosRequest *request) {
    (void)wii;
    char *certificate = begin_certificate(request->out[0].data);
    snprintf(certificate + CERTIFICATE_ISSUER, NAME_SIZE, MAKER);
    snprintf(certificate + CERTIFICATE_NAME, NAME_SIZE, CONSOLE, ES_DEVICE_ID);
    return IOS_OK;
}

int32_t es_sign(Wii *wii, IosRequest *request) {
    memset(request->out[0].data, FILLER, ES_SIGNATURE_SIZE);
    char *certificate = begin_certificate(request->out[1].data);
    snprintf(certificate + CERTIFICATE_ISSUER, NAME_SIZE, MAKER "-" CONSOLE, ES_DEVICE_ID);
    snprintf(certificate + CERTIFICATE_NAME, NAME_SIZE, "AP%016" PRIx64, wii->state.es.title);
    return IOS_OK;
}

int32_t es_crypt(Wii *wii, IosRequest *request) {
    (void)wii;
    IosBuffer given = request->in[2], made = request->out[1];
    if (given.size % AES_BLOCK_SIZE || given.size > made.size)
        return ES_INVALID;
    uint8_t key[AES128_KEY_SIZE] = "ferry's key", iv[AES_BLOCK_SIZE];
    memcpy(key + sizeof key - 4, request->in[0].data, 4);
    memcpy(iv, request->in[1].data, sizeof iv);
    memmove(made.data, given.data, given.size);
    request->ticks += given.size; /* A guess. */
    struct aes128_ctx aes;
    if (request->code == ES_ENCRYPT) {
        aes128_set_encrypt_key(&aes, key);
        cbc_aes128_encrypt(&aes, iv, given.size, made.data, made.data);
    } else {
        aes128_set_decrypt_key(&aes, key);
        aes_cbc_decrypt(&aes, iv, made.data, made.data, given.size);
    }
    memcpy(request->out[0].data, iv, sizeof iv);
    return IOS_OK;
}
