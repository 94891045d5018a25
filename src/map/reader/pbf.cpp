#include "pbf.h"

#include <osmium/io/pbf_input.hpp>

namespace {

bool place(OsmStore *store, int64_t id, osmium::Location location) {
    return !location.valid() || osm_place(store, id, location.x(), location.y());
}

bool take(OsmStore *store, const osmium::OSMObject &object) {
    for (const osmium::Tag &tag : object.tags()) {
        osm_tag(store, tag.key(), tag.value());
    }
    bool going = true;
    OsmType type = OSM_NODE;
    if (object.type() == osmium::item_type::node) {
        going = place(store, object.id(), static_cast<const osmium::Node &>(object).location());
    } else if (object.type() == osmium::item_type::way) {
        type = OSM_WAY;
        for (const auto &node : static_cast<const osmium::Way &>(object).nodes()) {
            going = going && osm_reference(store, node.ref()) &&
                    place(store, node.ref(), node.location());
        }
    } else {
        type = OSM_RELATION;
        for (const auto &member : static_cast<const osmium::Relation &>(object).members()) {
            going = going &&
                    (member.type() != osmium::item_type::way || osm_reference(store, member.ref()));
        }
    }
    return going && osm_end(store, type, object.id(), object.version(), object.deleted());
}

} // namespace

PbfResult pbf_read(const char *absolute_path, OsmStore *store, char *cause, size_t cause_size) {
    try {
        osmium::thread::Pool pool{2}; // the default one would outlive the call
        osmium::io::Reader reader{osmium::io::File{absolute_path, "pbf"}, pool,
                                  osmium::osm_entity_bits::nwr};
        while (osmium::memory::Buffer buffer = reader.read()) {
            for (const auto &object : buffer.select<osmium::OSMObject>()) {
                if (!take(store, object)) {
                    return PBF_STOPPED;
                }
            }
            if (!osm_progress(store, double(reader.offset()) / double(reader.file_size() + 1))) {
                return PBF_STOPPED;
            }
        }
        reader.close();
        return PBF_READ;
    } catch (const std::bad_alloc &) {
        return PBF_NO_MEMORY;
    } catch (const std::exception &failure) {
        snprintf(cause, cause_size, "%s", failure.what());
        auto *system = dynamic_cast<const std::system_error *>(&failure);
        bool no_thread = system && system->code() == std::errc::resource_unavailable_try_again;
        return no_thread ? PBF_NO_MEMORY : PBF_DAMAGED;
    }
}
