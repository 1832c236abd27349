#include "ui/file_browser.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"

namespace texwrap {

namespace fs = std::filesystem;

FileBrowser::FileBrowser(Request request, const fs::path& folder)
    : request_(std::move(request)), writes_(!request_.name.empty()), name_(request_.name) {
    enter(folder);
    if (folder_.empty()) enter(home_folder());
}

bool FileBrowser::is_offered(const fs::path& path) const {
    return has_extension(path, request_.extensions);
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code error;
    const std::vector<os::FolderEntry> listing = os::entries_of(folder, error);
    problem_ = error ? to_utf8(folder) + ": " + error.message() : "";
    if (error) return;
    folder_ = os::real_path(folder);
    folder_text_ = to_utf8(folder_);
    entries_.clear();
    selected_.clear();
    for (const os::FolderEntry& each : listing) {
        const Entry entry{to_utf8(each.name), each.is_folder};
        if (shows_all_ || (!entry.name.starts_with('.') && (entry.is_folder || is_offered(each.name)))) {
            entries_.push_back(entry);
        }
    }
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
    });
}

void FileBrowser::draw_location(Widgets& widgets) {
    if (widgets.button("Up a folder", "The folder that holds this one.", {icon::up})) {
        enter(folder_.parent_path());
    }
    ImGui::SameLine();
    if (widgets.button("Home folder", "Your home folder.", {icon::home})) enter(home_folder());
    ImGui::SameLine();
    if (const std::vector<fs::path> drives = os::drives(); !drives.empty()) {
        ImGui::SetNextItemWidth(widgets.points(64));
        if (ImGui::BeginCombo("##drive", to_utf8(folder_.root_name()).c_str())) {
            for (const fs::path& drive : drives) {
                if (ImGui::Selectable(to_utf8(drive.root_name()).c_str())) enter(drive);
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-1);
    widgets.load_letters(folder_text_);
    if (ImGui::InputText("##folder", &folder_text_, ImGuiInputTextFlags_EnterReturnsTrue)) {
        enter(from_utf8(folder_text_));
    }
}

bool FileBrowser::draw_entries(Widgets& widgets) {
    bool accepted = false;
    fs::path next_folder;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme::bar));
    begin_padded_child("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const std::string label =
                std::string(entry.is_folder ? icon::folder : icon::file) + "   " +
                widgets.shortened(entry.name, ImGui::GetContentRegionAvail().x - widgets.points(30));
            ImGui::PushID(i);
            const bool clicked = ImGui::Selectable(label.c_str(), selected_.contains(entry.name),
                                                   ImGuiSelectableFlags_AllowDoubleClick);
            ImGui::PopID();
            widgets.mark("entry " + entry.name);
            if (!clicked) continue;
            if (writes_ || entry.is_folder || !ImGui::GetIO().KeyCtrl) selected_.clear();
            if (selected_.erase(entry.name) == 0) selected_.insert(entry.name);
            if (!writes_ || !entry.is_folder) name_ = selected_.size() == 1 ? *selected_.begin() : "";
            if (!ImGui::IsMouseDoubleClicked(0)) continue;
            accepted = !entry.is_folder;
            if (entry.is_folder) next_folder = folder_ / from_utf8(entry.name);
        }
    }
    if (entries_.empty()) ImGui::TextDisabled("Nothing here of the kinds on offer.");
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (next_folder.empty()) return accepted;
    enter(next_folder);
    if (!writes_) name_.clear();
    return false;
}

void FileBrowser::draw_formats(Widgets& widgets) {
    for (const std::string_view extension : request_.extensions) {
        fs::path path = from_utf8(name_);
        if (widgets.button(std::string(extension), "", {.is_on = lower_extension(path) == extension})) {
            name_ = is_offered(path) ? to_utf8(path.replace_extension(extension))
                                     : name_ + std::string(extension);
        }
        ImGui::SameLine();
    }
}

void FileBrowser::accept() {
    if (name_.empty()) {
        for (const std::string& name : selected_) chosen_.push_back(to_utf8(folder_ / from_utf8(name)));
        return;
    }
    if (request_.is_download) std::ranges::replace(name_, '/', '-');
    fs::path path = name_.starts_with("~/") ? home_folder() / from_utf8(name_.substr(2))
                                            : os::joined(folder_, from_utf8(name_));
    if (os::is_folder(path)) {
        if (!request_.is_download) enter(path);
        name_ = request_.name;
    } else if (writes_ ? os::is_folder(path.parent_path()) : os::is_there(path)) {
        if (writes_ && !is_offered(path)) path += request_.extensions.front();
        chosen_ = {to_utf8(path)};
    } else {
        problem_ = writes_ ? "There is no such folder." : "There is no such file.";
    }
    focuses_name_ = true;
}

bool FileBrowser::draw(Widgets& widgets) {
    if (!request_.is_download) draw_location(widgets);
    bool accepted = !request_.is_download && draw_entries(widgets);
    if (std::exchange(focuses_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    const std::string hint = selected_.size() > 1 ? std::to_string(selected_.size()) + " files"
                                                  : "A name or a whole path. Ctrl+click picks several.";
    accepted |=
        ImGui::InputTextWithHint("##name", writes_ ? "" : hint.c_str(), &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    widgets.mark("File name");
    widgets.load_letters(name_);

    const float width = widgets.points(90);
    const float buttons_start = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * width -
                                ImGui::GetStyle().ItemSpacing.x;
    if (writes_ && request_.extensions.size() > 1) {
        draw_formats(widgets);
    } else if (!request_.is_download) {
        if (ImGui::Checkbox("All files", &shows_all_)) enter(folder_);
        ImGui::SameLine();
    }
    ImGui::TextColored(unpacked(theme::error), "%s",
                       widgets.shortened(problem_, buttons_start - ImGui::GetCursorPosX()).c_str());
    ImGui::SameLine(buttons_start);
    if (widgets.button("Cancel", "", {.width = width})) return false;
    ImGui::SameLine();
    accepted |=
        widgets.button("Accept", "", {request_.verb, width, true, !name_.empty() || !selected_.empty()});
    if (accepted) accept();
    return chosen_.empty();
}

}  // namespace texwrap
