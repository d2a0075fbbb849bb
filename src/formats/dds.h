/* DDS textures: BC1, BC2, BC3 and BC7, or eight bits a channel, with their mipmaps. */
#pragma once

#include "formats/picture.h"

bool dds_decode(Bytes file, Picture *picture, Error *error);
