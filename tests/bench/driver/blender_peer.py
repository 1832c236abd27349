"""Blender's side, run inside Blender. A rewrap counts the operator alone, without entering edit mode.

Arguments after `--`: rewrap MESH.obj TYPE RUNS     prints `best_ms TIME`
                      export MESH.obj OUTPUT.obj    reads, wraps with a sphere and writes, without normals
                      bake MESH.obj BITMAP OUTPUT.obj   unwraps, bakes a blended box and writes
"""

import sys
import time

import bpy


def open_for_editing(mesh: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.preferences.edit.use_global_undo = False
    bpy.ops.wm.obj_import(filepath=mesh)
    bpy.context.view_layer.objects.active = bpy.context.scene.objects[0]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")


def project(wrap_type: str) -> None:
    if wrap_type == "box":
        status = bpy.ops.uv.cube_project(cube_size=2, correct_aspect=False)
    else:
        status = bpy.ops.uv.sphere_project(direction="ALIGN_TO_OBJECT", correct_aspect=False)
    if status != {"FINISHED"}:
        raise RuntimeError(f"Blender's {wrap_type} projection gave {status}")


def rewrap(mesh: str, wrap_type: str, runs: str) -> None:
    open_for_editing(mesh)
    times = []
    for _ in range(1 + int(runs)):
        start = time.perf_counter()
        project(wrap_type)
        times.append(time.perf_counter() - start)
    print("best_ms", 1000 * min(times))


def export(mesh: str, output: str) -> None:
    open_for_editing(mesh)
    project("sphere")
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.wm.obj_export(filepath=output, export_normals=False, export_materials=False)


def bake(mesh: str, bitmap: str, output: str) -> None:
    open_for_editing(mesh)
    bpy.ops.uv.smart_project(island_margin=0.002)
    bpy.ops.object.mode_set(mode="OBJECT")
    material = bpy.data.materials.new("baked")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    source, target = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeTexImage")
    source.image, source.projection, source.projection_blend = bpy.data.images.load(bitmap), "BOX", 0.35
    links.new(nodes.new("ShaderNodeTexCoord").outputs["Object"], source.inputs["Vector"])
    links.new(source.outputs["Color"], nodes["Material Output"].inputs["Surface"])
    target.image = bpy.data.images.new("atlas", 2048, 2048)
    nodes.active = target
    bpy.context.object.data.materials.clear()
    bpy.context.object.data.materials.append(material)
    bpy.context.object.select_set(True)
    bpy.context.scene.render.engine = "CYCLES"
    bpy.context.scene.cycles.samples = 1
    bpy.context.scene.cycles.use_denoising = False
    bpy.ops.object.bake(type="EMIT", margin=2)
    target.image.save_render(output + ".png")
    bpy.ops.wm.obj_export(filepath=output, export_materials=False)


if __name__ == "__main__":
    job, *arguments = sys.argv[sys.argv.index("--") + 1:]
    if job == "rewrap":
        rewrap(*arguments)
    elif job == "bake":
        bake(*arguments)
    else:
        export(*arguments)
