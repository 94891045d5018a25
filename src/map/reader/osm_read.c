#include "map/reader/osm_read.h"

#include "map/reader/parsers.h"

static bool read_pbf(OsmStore *store, MapInput *input, Error *error) {
    int descriptor = input_plain_file(input, error);
    if (descriptor < 0) {
        return false;
    }
    char path[32], cause[120] = "";
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    PbfResult result = pbf_read(path, store, cause, sizeof cause);
    if (result == PBF_DAMAGED) {
        return fail(error, STATUS_BAD_INPUT,
                    "the file is cut short or damaged (%s); download it again", cause);
    }
    return result == PBF_READ || (result == PBF_NO_MEMORY && fail_memory(error));
}

static bool read_pass(OsmStore *store, MapInput *input, bool pbf, Error *error) {
    store->draft->tags.present = 0;
    store->references.count = store->first_reference;
    store->cut_off = false;
    return (pbf ? read_pbf(store, input, error) : osm_xml_read(store, input, error)) ||
           store->cut_off;
}

static bool read_again(OsmStore *store, MapInput *input, bool pbf, OsmPass pass, Error *error) {
    store->pass = pass;
    input->source.progress[0] = input->source.progress[1];
    InputSource source = input->source;
    if (!pbf) {
        input_close(input);
        if (!input_open(input, store->draft->options, source, error)) {
            return false;
        }
    }
    return read_pass(store, input, pbf, error);
}

// As 'osmium extract' does, later passes complete the relations and the ways that were kept.
static bool read_near(OsmStore *store, MapInput *input, bool pbf, Error *error) {
    store->pass = PASS_NEAR;
    if (!read_pass(store, input, pbf, error)) {
        return false;
    }
    if (store->cut_off) { // the file is not sorted
        osm_free(store);
        *store = (OsmStore){.draft = store->draft, .input = input, .error = error};
        return read_again(store, input, pbf, PASS_ALL, error);
    }
    for (OsmPass pass = PASS_WAYS; pass <= PASS_NODES; pass++) {
        if (!osm_list_missing(store, pass) ||
            (store->missing.count > 0 && !read_again(store, input, pbf, pass, error))) {
            return false;
        }
    }
    return true;
}

bool osm_read(MapDraft *draft, MapInput *input, bool pbf, Error *error) {
    OsmStore store = {.draft = draft, .input = input, .error = error};
    draft->map->credited = draft->ids_unique = true;
    bool sifted = draft->sieve.on && (pbf || input->regular);
    bool read =
        (sifted ? read_near : read_pass)(&store, input, pbf, error) && osm_assemble(&store, error);
    osm_free(&store);
    return read;
}
