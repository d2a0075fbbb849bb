#include "console/market.h"

#include "base/log.h"

#define ONLY(language) (1U << LANGUAGE_##language)
#define EUROPEAN                                                                                   \
    (ONLY(ENGLISH) | ONLY(GERMAN) | ONLY(FRENCH) | ONLY(SPANISH) | ONLY(ITALIAN) | ONLY(DUTCH))

/* What each market's consoles offer. Games may misbehave under any other language. */
static const struct {
    Language usual;
    unsigned on_gamecube, on_wii;
} markets[] = {
    [DISC_REGION_JAPAN] = {LANGUAGE_JAPANESE, ONLY(JAPANESE), ONLY(JAPANESE)},
    [DISC_REGION_AMERICA] = {LANGUAGE_ENGLISH, ONLY(ENGLISH),
                             ONLY(ENGLISH) | ONLY(FRENCH) | ONLY(SPANISH)},
    [DISC_REGION_EUROPE] = {LANGUAGE_ENGLISH, EUROPEAN, EUROPEAN},
    [DISC_REGION_ANY] = {LANGUAGE_ENGLISH, ~0U, ~0U},
    [DISC_REGION_KOREA] = {LANGUAGE_KOREAN, ONLY(KOREAN), ONLY(KOREAN)},
};

/* The fourth letter of a game's id names a country. */
static Language language_of(const DiscInfo *disc) {
    static const uint8_t countries[UINT8_MAX + 1] = {['D'] = LANGUAGE_GERMAN,
                                                     ['F'] = LANGUAGE_FRENCH,
                                                     ['S'] = LANGUAGE_SPANISH,
                                                     ['I'] = LANGUAGE_ITALIAN,
                                                     ['H'] = LANGUAGE_DUTCH};
    Language country = countries[(uint8_t)disc->id[3]];
    return country && disc->region == DISC_REGION_EUROPE ? country : markets[disc->region].usual;
}

static bool is_offered(const DiscInfo *disc, Language language) {
    return (disc->is_wii ? markets[disc->region].on_wii : markets[disc->region].on_gamecube) &
           1U << language;
}

void market_choose(ConsoleOptions *options, const DiscInfo *disc) {
    if (disc && disc->region != DISC_REGION_ANY)
        options->region = disc->region == DISC_REGION_EUROPE ? CONSOLE_PAL : CONSOLE_NTSC;
    if (disc && options->language && !is_offered(disc, options->language)) {
        log_notice("consoles of this disc's region, %s, do not offer the language that is set",
                   disc_region_name(disc->region));
        options->language = LANGUAGE_OF_GAME;
    }
    if (!options->language)
        options->language = disc ? language_of(disc) : LANGUAGE_ENGLISH;
}
