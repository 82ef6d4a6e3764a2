// Runs the manual's recipes and the CMake functions under Make and Ninja.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, lacks, root, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { asGlb, asGltf, meshOf } from '../support/meshes.js';

const shader = (type, location = 0) => vertexShader([{ location, type }]);
const document = module => JSON.stringify({ module, buffers: [{ arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32' }] }] });
const env = { ...process.env, MAKEFLAGS: '', PATH: `${dirname(executable)}:${process.env.PATH}` };
const tools = { make: 'Unix Makefiles', ninja: 'Ninja' };

/** A project in a folder of this name. `build` says whether the check ran, and how it went. */
function project(name, files, command, args = []) {
  const cwd = join(folder(Object.fromEntries(Object.entries(files).map(([path, text]) => [join(name, path), text]))), name);
  const self = {
    cwd,
    write(path, text) {
      // File times advance in steps of a few milliseconds.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      writeFileSync(join(cwd, path), text);
    },
    build() {
      const { status, stdout, stderr } = run(args, { cwd, command, env, timeout: 300000 });
      self.log = stdout + stderr;
      if (!/vertexlint (check|repack)|Checking|Reflecting|Repacking/.test(self.log)) return status === 0 ? 'idle' : self.log;
      return status === 0 ? 'passed' : 'failed';
    },
    expect: (...outcomes) => outcomes.forEach(outcome => assert.equal(self.build(), outcome, self.log)),
  };
  return self;
}

function cmakeProject(name, tool, lines, files, { version = '3.25', languages = 'NONE', build = 'build' } = {}) {
  const head = `cmake_minimum_required(VERSION ${version})\nproject(game ${languages})\ninclude("${join(root, 'src/cmake/vertexlint-functions.cmake')}")\n`;
  const made = project(name, { ...files, 'CMakeLists.txt': head + lines }, 'cmake', ['--build', build]);
  const { status, stderr } = run(['-S.', `-B${build}`, '-G', tools[tool], `-DVERTEXLINT_EXECUTABLE=${executable}`], { cwd: made.cwd, command: 'cmake', env });
  assert.equal(status, 0, stderr);
  return Object.assign(made, { declare: text => made.write('CMakeLists.txt', head + text) });
}

const assets = { 'assets/a.pipeline.json': document('../shaders/a.wgsl'), 'shaders/a.wgsl': shader('f32') };

function followsItsInputs(made) {
  made.expect('passed', 'idle');
  made.write('shaders/a.wgsl', shader('u32'));
  made.expect('failed', 'failed');
  made.write('shaders/a.wgsl', shader('f32'));
  made.expect('passed', 'idle');
  renameSync(join(made.cwd, 'shaders/a.wgsl'), join(made.cwd, 'shaders/b.wgsl'));
  made.expect('failed', 'failed');
  made.write('assets/a.pipeline.json', document('../shaders/b.wgsl'));
  made.expect('passed', 'idle');
  made.write('assets/new.pipeline.json', '{');
  made.expect('failed');
  rmSync(join(made.cwd, 'assets/new.pipeline.json'));
  made.expect('passed', 'idle');
}

const points = (...values) => meshOf({ attributes: { POSITION: ['SCALAR', Float32Array.from(values)] }, mode: 0 });
const meshAssets = {
  'meshes/sub/a.gltf': asGltf(points(1), 'a.bin'), 'meshes/sub/a.bin': points(1).bytes, 'meshes/._a.glb': 'litter',
  'points.json': { module: 'a.wgsl', buffers: [{ arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32', label: 'position' }] }], primitive: { topology: 'point-list' } },
  'a.wgsl': shader('f32'),
};

function repacksWhatChanges(made, output) {
  const value = name => readFileSync(join(made.cwd, output, name)).readFloatLE();
  made.expect('passed', 'idle');
  made.write('meshes/sub/a.bin', points(2).bytes);
  made.expect('passed', 'idle');
  assert.equal(value('sub/a.bin'), 2);
  made.write('meshes/sub/a.bin', '');
  made.expect('failed', 'failed');
  made.write('meshes/sub/a.bin', points(3).bytes);
  made.write('meshes/B.GLB', asGlb(points(4)));
  made.expect('passed', 'idle');
  assert.deepEqual([value('sub/a.bin'), value('B.bin')], [3, 4]);
  assert.equal(run(['check', output], { cwd: made.cwd }).status, 0);
  made.write('a.wgsl', shader('u32'));
  made.expect('failed');
  made.write('a.wgsl', shader('f32'));
  made.expect('passed', 'idle');
}

const awkwardNames = ['100%', 'props (1)', 'a:b', 'a#b', 'a$b', 'a=b|c', "a'&<b>", 'a*?[b]', 'é ~!{a}^`'];
const awkwardAssets = names => ({ ...assets, ...Object.fromEntries(names.flatMap(name => [
  [`assets/${name}/${name}.pipeline.json`, '[]'], [`assets/${name}/${name}.glb`, asGlb(points(1))],
])) });

function comesToRest(made, names) {
  made.expect('passed', 'idle');
  for (const name of names) {
    made.write(`assets/${name}/${name}.pipeline.json`, '[ ]');
    made.expect('passed');
  }
  made.expect('idle');
  for (const name of names) rmSync(join(made.cwd, 'assets', name), { recursive: true });
  made.expect('passed', 'idle');
}

// The recipes are the manual's own.
const manual = readFileSync(join(root, 'docs/command.md'), 'utf8');
const recipe = word => [...manual.matchAll(/^```text\n(.*?)^```/gms)].map(match => match[1]).find(text => text.includes(word));
const recipes = { Makefile: recipe('-include'), 'build.ninja': recipe('depfile =') };

for (const tool of Object.keys(tools)) {
  const skip = lacks(tool);

  test(`${tool}: the manual's recipe checks again after a failure, a change and a renaming`, { skip }, () => {
    for (const name of ['game', "Bob's R&D=1"]) followsItsInputs(project(name, { ...assets, ...recipes }, tool));
  });

  test(`${tool}: vertexlint_check does the same, for any version of CMake and under any folder`, { skip }, () => {
    followsItsInputs(cmakeProject('game', tool, 'vertexlint_check(checked assets assets)', assets, { version: '3.10' }));
    followsItsInputs(cmakeProject("Bob's R&D=1", tool, 'vertexlint_check(checked assets)', assets, { build: '../out' }));
  });

  test(`${tool}: vertexlint_check comes to rest when the build and the report are inside the checked folder`, { skip }, () => {
    followsItsInputs(cmakeProject('game', tool, 'vertexlint_check(checked . OPTIONS -o report.txt)', assets, { build: 'out/debug' }));
  });

  test(`${tool}: vertexlint_repack repacks a mesh again when it, its buffer or the shader changes, or its output is gone`, { skip }, () => {
    for (const name of ['game', "Bob's R&D=1"]) {
      const made = cmakeProject(name, tool, 'vertexlint_repack(packed meshes DESTINATION out OPTIONS --pipeline points.json)', meshAssets);
      repacksWhatChanges(made, 'build/out');
      rmSync(join(made.cwd, 'build/out/B.bin'));
      made.expect('passed');
      assert.deepEqual(made.log.match(/Repacking .*/g), ['Repacking meshes/B.GLB']);
    }
  });

  test(`${tool}: vertexlint_check checks the shaders of a folder, and takes a flag that applies to any of its paths`, { skip }, () => {
    const files = { ...assets, ...meshAssets, 'shaders/alone.wgsl': shader('f32') };
    const made = cmakeProject('game', tool, 'vertexlint_check(checked shaders a.wgsl meshes/sub/a.gltf OPTIONS --pipeline points.json --root meshes)', files);
    made.expect('passed', 'idle');
    made.write('shaders/alone.wgsl', '@vertex fn vs( {');
    made.expect('failed', 'failed');
    made.write('shaders/alone.wgsl', shader('f32'));
    made.expect('passed', 'idle');
    rmSync(join(made.cwd, 'meshes/sub/a.bin'));
    made.expect('failed', 'failed');
    made.declare('vertexlint_check(checked shaders a.wgsl OPTIONS --pipeline points.json)');
    made.expect('failed');
    assert.match(made.log, /--pipeline applies only to a mesh/);
  });

  test(`${tool}: vertexlint_repack replaces and removes what it wrote, and nothing else`, { skip }, () => {
    const files = { 'meshes/sub/a.gltf': asGltf(points(1), '../a.bin'), 'meshes/a.bin': points(1).bytes, 'meshes/b.glb': asGlb(points(2)), 'out/c.pipeline.json': [] };
    const made = cmakeProject('game', tool, 'vertexlint_repack(packed meshes DESTINATION ../out)', files);
    made.expect('passed', 'idle');
    rmSync(join(made.cwd, 'out/b.pipeline.json'));
    made.expect('passed', 'idle');
    made.write('meshes/c.glb', asGlb(points(3)));
    made.expect('failed');
    for (const name of ['b', 'c']) rmSync(join(made.cwd, `meshes/${name}.glb`));
    made.expect('idle');
    assert.deepEqual(readdirSync(join(made.cwd, 'out'), { recursive: true }).sort(), ['c.pipeline.json', 'sub', 'sub/a.bin', 'sub/a.pipeline.json']);
  });

  test(`${tool}: the manual's recipe comes to rest whatever the inputs are called`, { skip }, () => {
    const names = [...awkwardNames, 'a;b', 'a"b', 'a\\b', 'a\nb', '$(a)', 'a[b'];
    comesToRest(project('game', { ...awkwardAssets(names), ...recipes }, tool), names);
  });

  test(`${tool}: so do the CMake functions`, { skip }, () => {
    const lines = 'file(GLOB_RECURSE each CONFIGURE_DEPENDS assets/*.json)\nvertexlint_check(checked assets ${each})\nvertexlint_repack(packed assets)';
    const made = cmakeProject('game', tool, lines, awkwardAssets(awkwardNames));
    comesToRest(made, awkwardNames);
    assert.deepEqual(readdirSync(join(made.cwd, 'build/packed.meshes'), { recursive: true }).filter(name => name.endsWith('.bin')), []);
  });

  test(`${tool}: vertexlint_repack refuses two meshes with one output`, { skip }, () => {
    assert.throws(() => cmakeProject('game', tool, 'vertexlint_repack(packed x/a.glb y/a.gltf)', {}), /Rename\s+one\s+of\s+the\s+meshes/);
  });

  test(`${tool}: vertexlint_reflect takes INTERFACE libraries and strings, and removes a header with its shader`, { skip }, () => {
    const declared = shaders => `add_library(shaders INTERFACE)\nvertexlint_reflect(shaders ${shaders})\nadd_custom_target(game ALL)\nadd_dependencies(game shaders)`;
    const made = cmakeProject('a=b', tool, declared('a.wgsl "main.c#lit"'), { 'a.wgsl': shader('f32'), 'main.c': `char* lit = CODE(${shader('u32')});` });
    const headers = () => ['a', 'lit'].filter(name => existsSync(join(made.cwd, `build/shaders.vertexlint/${name}.wgsl.hpp`)));
    made.expect('passed', 'idle');
    assert.deepEqual(headers(), ['a', 'lit']);
    made.declare(declared('"main.c#lit"'));
    made.build();
    assert.deepEqual(headers(), ['lit']);
  });
}

test('make: a report inside the checked folder does not put itself out of date', { skip: lacks('make') }, () => {
  followsItsInputs(project('game', { ...assets, Makefile: recipes.Makefile.replace('check assets', 'check .') }, 'make'));
});

test('make: a folder is repacked again when a mesh changes or is added', { skip: lacks('make') }, () => {
  repacksWhatChanges(project('game', { ...meshAssets, Makefile: recipe('repack').replace('engine.pipeline.json', 'points.json') }, 'make'), 'packed');
});

test('make: a depfile that is its own target fails the build, and does not send Make round in a circle', { skip: lacks('make') }, () => {
  const Makefile = 'all: checked.d\nchecked.d:\n\tvertexlint check assets --depfile $@\n-include checked.d\n';
  followsItsInputs(project('game', { ...assets, Makefile }, 'make'));
});

test('two linked targets each keep the locations of their own shaders, whatever those are called', { skip: lacks('make') }, () => {
  // An address is taken, so that the linker has symbols to merge.
  const source = (name, file) => `#include "lit.wgsl.hpp"\n#include "${file}.hpp"
    int ${name}() { const vertexlint::EntryPoint* volatile entries[] = {&shaders::lit::vs::entry_point, &shaders::a_b::vs::entry_point};
                    return int(entries[0]->inputs[0].location * 10 + entries[1]->inputs[0].location); }`;
  const made = cmakeProject('game', 'make', `set(CMAKE_CXX_STANDARD 20)
    include_directories("${join(root, 'include')}")
    add_library(terrain x.cpp)
    vertexlint_reflect(terrain x/lit.wgsl a-b.wgsl)
    add_executable(game y.cpp)
    vertexlint_reflect(game y/lit.wgsl a_b.wgsl)
    target_link_libraries(game PRIVATE terrain)`, {
    'x/lit.wgsl': shader('f32', 1), 'a-b.wgsl': shader('f32', 2), 'y/lit.wgsl': shader('f32', 3), 'a_b.wgsl': shader('f32', 4), 'x.cpp': source('x', 'a-b.wgsl'),
    'y.cpp': `${source('y', 'a_b.wgsl')}\n#include <cstdio>\nint x();\nint main() { std::printf("%d %d", x(), y()); }`,
  }, { languages: 'CXX' });
  made.expect('passed');
  assert.equal(run([], { command: join(made.cwd, 'build/game') }).stdout, '12 34');
});
