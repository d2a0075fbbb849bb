/* ES's calls that use a console's keys. */
#pragma once

#include "console/wii/ios.h"

enum { ES_DEVICE_ID = 0x04000001, ES_CERTIFICATE_SIZE = 0x180, ES_SIGNATURE_SIZE = 0x3C };
enum { ES_ENCRYPT = 0x2C, ES_DECRYPT = 0x2D };

/* Gives the console's certificate. */
IosHandler es_get_certificate;
/* Takes data, and gives a signature and the running title's certificate. */
IosHandler es_sign;
/* Takes a key's number, a vector and data, and gives the next vector and the result of AES-CBC. */
IosHandler es_crypt;
