/* The C library has these for 32-bit characters only, and would quietly go wrong. A program that
 * calls one brings in this file instead, and so does not link. Those that libstdc++ calls, as
 * wmemcpy and mbrtowc, cannot be refused. */
void ferry_sdk_lacks_this_function_for_16_bit_wchar_t(void);

#define REFUSE(name)                                                                               \
    void refused_##name(void) __asm__(#name) __attribute__((weak, visibility("hidden")));          \
    void refused_##name(void) {                                                                    \
        ferry_sdk_lacks_this_function_for_16_bit_wchar_t();                                        \
    }

REFUSE(fgetws)
REFUSE(fputws)
REFUSE(fwprintf)
REFUSE(mbtowc)
REFUSE(swscanf)
REFUSE(vfwprintf)
REFUSE(vswscanf)
REFUSE(vwprintf)
REFUSE(wcpcpy)
REFUSE(wcpncpy)
REFUSE(wcscasecmp)
REFUSE(wcscoll)
REFUSE(wcscspn)
REFUSE(wcsdup)
REFUSE(wcsftime)
REFUSE(wcsncasecmp)
REFUSE(wcspbrk)
REFUSE(wcsrtombs)
REFUSE(wcsspn)
REFUSE(wcstod)
REFUSE(wcstof)
REFUSE(wcstok)
REFUSE(wcstol)
REFUSE(wcstold)
REFUSE(wcstoll)
REFUSE(wcstoul)
REFUSE(wcstoull)
REFUSE(wcsxfrm)
REFUSE(wprintf)

/* What glibc's headers call in place of some of those. */
REFUSE(__isoc23_swscanf)
REFUSE(__isoc23_vswscanf)
REFUSE(__isoc23_wcstol)
REFUSE(__isoc23_wcstoll)
REFUSE(__isoc23_wcstoul)
REFUSE(__isoc23_wcstoull)
REFUSE(__isoc99_swscanf)
REFUSE(__isoc99_vswscanf)

/* And in place of wide.c's, if a build turns _FORTIFY_SOURCE back on. */
REFUSE(__mbstowcs_chk)
REFUSE(__swprintf_chk)
REFUSE(__vswprintf_chk)
REFUSE(__wcscat_chk)
REFUSE(__wcscpy_chk)
REFUSE(__wcsncat_chk)
REFUSE(__wcsncpy_chk)
REFUSE(__wcstombs_chk)
