#include <bit>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <texwrap/create_wrap.hpp>

namespace texwrap {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A flat wrap's call with the given text for su.
std::string with_su(const std::string& su) {
    return "d3drm->CreateWrap(D3DRMWRAP_FLAT, NULL, 0,0,0, 0,0,1, 0,1,0, 0,0, " + su + ", 1, &wrap);";
}

std::string error_of(const std::string& text) {
    try {
        parse_create_wrap(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(CreateWrap, EveryLanguageGivesTheSameWrap) {
    const Wrap expected{WrapType::cylinder, Frame::object,  {1, -2, 3}, {0, 1, 0},
                        {0, 0, 1},          {0.25F, -0.5F}, {2, -0.2F}};
    const std::string numbers = " 1,-2,3, 0,1,0, 0,0,1, .25,-.5, 2,-0.2";
    for (const std::string& text : std::vector<std::string>{
             "CreateWrap(1, 0," + numbers + ")",
             "IDirect3DRM3_CreateWrap(rm, (D3DRMWRAPTYPE)1, (LPDIRECT3DRMFRAME)0," + numbers + ", &w)",
             "(*rm->lpVtbl->CreateWrap)(rm, D3DRMWRAP_CYLINDER, NULL," + numbers + ", (void**)&w);",
             "(*rm)->CreateWrap(::D3DRMWRAP_CYLINDER, nullptr," + numbers + ", (IUnknown**)&wraps[0]);",
             "if (ready) { log(\"CreateWrap()\"); rm->CreateWrap(D3DRMWRAP_CYLINDER, NULL," + numbers +
                 ", out); }",
             "\uFEFFCreateWrap(1,\u00A0NULL, 1,\u22122,3, 0,1,0, 0,0,1, .25,\u2013.5, 2,-0.2)",
             R"(// Was CreateWrap(D3DRMWRAP_FLAT, ...), but that's streaky.
                if (FAILED(lpD3DRM->lpVtbl->CreateWrap
                    (lpD3DRM, D3DRMWRAP_CYLINDER, NULL, /* origin, (x, y, z) */
                     D3DVAL(1.0), -D3DVAL(2), (float)3, // it's the axis, next
                     0.f, 1.0F, 0L, \
                     D3DVALUE(0), 0x0, static_cast<float>(1u),
                     D3DDivide(1, 4), D3DMultiply(-2, 25e-2), 2., D3DDivide(D3DVAL(-1.0), 2 + 3), &wrap)))
                    goto generic_error;)",
             std::string(
                 "Rem CreateWrap(old)\r\n' the can's wrap\r\n"
                 "Set w = rm.createwrap(CONST_D3DRMWRAPTYPE.D3DRMWRAP_CYLINDER, Nothing, _\r\n"
                 "  1!, -2#, 3%, 0&, 1, 0, _\r\n  0, 0, CSng(1), 2 ^ -2, -1 / 2, _\r\n  2@, -1 / 5) ' done"),
             R"({ Wrap := CreateWrap(0, nil); }
                Result := D3DRM.CreateWrap(d3drmwrap_cylinder, NIL, {origin, isn't 0} 1, -2, 3,
                  (* front -> back *) 0, 1, 0, (*up*) 0, 0, 1, 1/4, -0.5, // scale
                  2, -2E-1, Wrap);)",
         }) {
        SCOPED_TRACE(text);
        Notices notices;
        EXPECT_EQ(parse_create_wrap(text, &notices), expected);
        EXPECT_THAT(notices, IsEmpty());
    }
    EXPECT_EQ(
        create_wrap(WrapType::cylinder, Frame::object, 1, -2, 3, 0, 1, 0, 0, 0, 1, 0.25F, -0.5F, 2, -0.2F),
        expected);
}

TEST(CreateWrap, ArithmeticKeepsItsPrecedence) {
    for (const auto& [text, value] :
         std::vector<std::pair<std::string, float>>{{"1 + 2 * 3", 7},
                                                    {"(1 + 2) * 3", 9},
                                                    {"8 - 3 - 2", 3},
                                                    {"8 / 4 / 2", 1},
                                                    {"2 - -3", 5},
                                                    {"1e+1-1", 9},
                                                    {"-2 ^ 2", -4},
                                                    {"2 ^ 3 ^ 2", 64},
                                                    {"0x1f", 31},
                                                    {"M_PI / 2", 1.57079637F},
                                                    {"(D3DVALUE)-1 / 4", -0.25F}}) {
        Notices notices;
        EXPECT_EQ(parse_create_wrap(with_su(text), &notices).texture_scale.x, value) << text;
        EXPECT_THAT(notices, IsEmpty()) << text;
    }
}

TEST(CreateWrap, SaysWhereItInterprets) {
    Notices notices;
    EXPECT_EQ(parse_create_wrap(with_su("D3DVAL(1/5)"), &notices).texture_scale.x, 0.2F);
    EXPECT_THAT(notices, ElementsAre(AllOf(HasSubstr("su"), HasSubstr("truncate"))));
    for (const std::string frame : {"camera", "Frames(0)", "view->frames[0]"}) {
        notices.clear();
        const std::string text =
            "CreateWrap(D3DRMWRAP_CHROME, " + frame + ", 0,0,0, 0,1,0, 0,0,-1, 0,0, 1,-1)";
        EXPECT_EQ(parse_create_wrap(text, &notices).frame, Frame::camera);
        EXPECT_THAT(notices, ElementsAre(AllOf(HasSubstr(frame), HasSubstr("the camera"))));
    }
    notices.clear();
    EXPECT_EQ(parse_create_wrap(with_su("2") + with_su("3"), &notices).texture_scale.x, 2);
    EXPECT_THAT(notices, ElementsAre(HasSubstr("first")));
}

TEST(CreateWrap, FaultsNameTheirArgument) {
    EXPECT_THAT(error_of("CreateWrap(1, NULL, 0,box.min.y,0, 0,1,0, 0,0,1, 0,0, 1,D3DDivide(1, height), &w)"),
                AllOf(HasSubstr("oy is \"box.min.y\""), HasSubstr("sv"), HasSubstr("\"height\"")));
    for (const std::string& su : std::vector<std::string>{
             "", "1/0", "1e99", "1e999", "1.2.3", "1 2", "2 *", "(int)1.5", "(-1)^.5",
             std::string(9999, '-') + "1", std::string(9999, '(') + "1" + std::string(9999, ')')}) {
        EXPECT_THAT(error_of(with_su(su)), HasSubstr("argument su"));
    }
    for (const std::string type :
         {"6", "-1", "0.5", "kind", "D3DRMWRAP_TORUS", "a ? D3DRMWRAP_FLAT : D3DRMWRAP_BOX"}) {
        EXPECT_THAT(error_of("CreateWrap(" + type + ", NULL, 0,0,0, 0,0,1, 0,1,0, 0,0, 1,1)"),
                    HasSubstr("argument type"));
    }
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "no CreateWrap"},
             {"CreateWrap(0, NULL, 0", "closing"},
             {"CreateWrap()", "has 0"},
             {"CreateWrap(0, NULL, 0,0,0, 0,0,1, 0,1,0, 0,0, 1, &w)", "has 14"},
             {"CreateWrap(0, NULL, 0,0,0, 0,0,1, 0,1,0, 0,0, 1,1,1)", "has 16"},
             {with_su("1, 1"), "has 16"},
             {"CreateWrap(0, NULL, 0,0,0, 0,0,0, 0,1,0, 0,0, 1,1)", "direction"},
             {std::string(2 << 20, ' '), "1 MiB"}}) {
        EXPECT_THAT(error_of(text), HasSubstr(cause));
    }
}

TEST(CreateWrap, AWrittenCallReadsBackExactly) {
    EXPECT_TRUE(rc::check([] {
        const auto any = [] {
            const auto bits =
                *rc::gen::resize(100, rc::gen::inRange(0U, std::bit_cast<unsigned>(largest_wrap_value)));
            return std::bit_cast<float>(bits) * *rc::gen::element(-1.0F, 0.0F, 1.0F);
        };
        const Wrap wrap{WrapType(*rc::gen::resize(100, rc::gen::inRange(0, 6))),
                        *rc::gen::element(Frame::object, Frame::camera),
                        {any(), any(), 7.038531e-26F},
                        {any(), any(), 100},
                        {any(), any(), largest_wrap_value},
                        {any(), any()},
                        {any(), any()}};
        RC_ASSERT(parse_create_wrap(format_create_wrap(wrap)) == wrap);
    }));
}

TEST(CreateWrap, SaysWhatACallCannotHold) {
    Notices notices;
    format_create_wrap(
        {.type = WrapType::cylinder, .frame = Frame::world, .source = Source::normal, .caps = true},
        &notices);
    EXPECT_THAT(notices, ElementsAre(HasSubstr("world"), HasSubstr("source"), HasSubstr("caps")));
    EXPECT_THROW(format_create_wrap({.type = WrapType::torus}), Error);
}

}  // namespace
}  // namespace texwrap
