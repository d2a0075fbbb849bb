/* The languages to which a console can be set. Japanese to Dutch are in the consoles' order. */
#pragma once

typedef enum Language {
    LANGUAGE_OF_GAME, /* Whichever the game was sold in. */
    LANGUAGE_JAPANESE,
    LANGUAGE_ENGLISH,
    LANGUAGE_GERMAN,
    LANGUAGE_FRENCH,
    LANGUAGE_SPANISH,
    LANGUAGE_ITALIAN,
    LANGUAGE_DUTCH,
    LANGUAGE_KOREAN,
} Language;
