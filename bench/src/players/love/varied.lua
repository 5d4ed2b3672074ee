-- Sprites with a look each. Indices are sorted, and each way gathers only what it sends.
local ffi, bit = require("ffi"), require("bit")
local band, shift, raise = bit.band, bit.rshift, bit.lshift
local graphics = love.graphics
local WIDTH, HEIGHT, HALF, DIGITS, PICTURES, FRAMES_A_PICTURE = 1280, 720, 8, 1024, 4, 4

local scene, looks = ...
local count = #scene / 16
-- What is sent comes first, and lies apart from what only moves it.
local balls = ffi.new("struct { float x, y, angle; union { int32_t tint; uint8_t rgba[4]; }; int32_t first; }[?]", count)
local speeds = ffi.new("struct { float dx, dy, spin; }[?]", count)
for i = 0, count - 1 do
    local place, look = ffi.cast("const float*", scene) + 4 * i, ffi.cast("const float*", looks) + 4 * i
    local words = ffi.cast("const int32_t*", look)
    local it = balls[i]
    it.x, it.y, it.angle, it.tint, it.first = place[0], place[1], look[0], words[2], words[3]
    speeds[i] = { place[2], place[3], look[1] }
end
local keys, spare, order = ffi.new("int32_t[?]", count), ffi.new("int32_t[?]", count), ffi.new("int32_t[?]", count)
local low, high = ffi.new("int32_t[?]", DIGITS), ffi.new("int32_t[?]", DIGITS)
local frame = 0

local function advance()
    frame = frame + 1
    ffi.fill(low, 4 * DIGITS)
    ffi.fill(high, 4 * DIGITS)
    for i = 0, count - 1 do
        local it, speed = balls[i], speeds[i]
        local x, y = it.x, it.y
        if (x < HALF and speed.dx < 0) or (x > WIDTH - HALF and speed.dx > 0) then speed.dx = -speed.dx end
        if (y < HALF and speed.dy < 0) or (y > HEIGHT - HALF and speed.dy > 0) then speed.dy = -speed.dy end
        it.x, it.y, it.angle = x + speed.dx, y + speed.dy, it.angle + speed.spin
        keys[i] = it.y * 1024
    end
    for i = 0, count - 1 do
        local a, b = band(keys[i], 1023), shift(keys[i], 10)
        low[a], high[b] = low[a] + 1, high[b] + 1
    end
    local a, b = 0, 0
    for digit = 0, DIGITS - 1 do
        low[digit], a = a, a + low[digit]
        high[digit], b = b, b + high[digit]
    end
    for i = 0, count - 1 do
        local digit = band(keys[i], 1023)
        local to = low[digit]
        spare[to], low[digit] = raise(shift(keys[i], 10), 20) + i, to + 1
    end
    for i = 0, count - 1 do
        local digit = shift(spare[i], 20)
        local to = high[digit]
        order[to], high[digit] = band(spare[i], 0xfffff), to + 1
    end
end

local function steps()
    return math.floor(frame / FRAMES_A_PICTURE)
end

local ways = {}

-- The usual way.
function ways.batch(image)
    local batch, quads = graphics.newSpriteBatch(image, count, "stream"), {}
    for n = 0, PICTURES - 1 do quads[n] = graphics.newQuad(2 * HALF * n, 0, 2 * HALF, 2 * HALF, image) end
    return function()
        batch:clear()
        local step = steps()
        for i = 0, count - 1 do
            local it = balls[order[i]]
            batch:setColor(it.rgba[0] / 255, it.rgba[1] / 255, it.rgba[2] / 255)
            batch:add(quads[band(it.first + step, PICTURES - 1)], it.x, it.y, it.angle, 1, 1, HALF, HALF)
        end
        graphics.draw(batch)
    end
end

-- One mesh, with sines from a table.
function ways.mesh(image)
    local STEPS = 4096
    local indices, sines = {}, ffi.new("float[?]", STEPS + STEPS / 4)
    for n = 0, STEPS + STEPS / 4 - 1 do sines[n] = HALF * math.sin(n * 2 * math.pi / STEPS) end
    for i = 0, count - 1 do
        for n, corner in ipairs({ 1, 2, 3, 1, 3, 4 }) do indices[6 * i + n] = 4 * i + corner end
    end
    local mesh = graphics.newMesh(4 * count, "triangles", "stream")
    mesh:setVertexMap(indices)
    mesh:setTexture(image)
    local data = love.data.newByteData(80 * count)
    local vertices = ffi.cast("struct { float x, y, u, v; int32_t tint; }*", data:getFFIPointer())
    for i = 0, 4 * count - 1 do vertices[i].v = shift(band(i, 2), 1) end
    return function()
        local step = steps()
        for i = 0, count - 1 do
            local it, quad = balls[order[i]], vertices + 4 * i
            local turn = band(it.angle * (STEPS / (2 * math.pi)), STEPS - 1)
            local x, y, a, b, tint = it.x, it.y, sines[turn + STEPS / 4], sines[turn], it.tint
            local left = band(it.first + step, PICTURES - 1) / PICTURES
            local right = left + 1 / PICTURES
            quad[0].x, quad[0].y, quad[0].u, quad[0].tint = x - a + b, y - b - a, left, tint
            quad[1].x, quad[1].y, quad[1].u, quad[1].tint = x + a + b, y + b - a, right, tint
            quad[2].x, quad[2].y, quad[2].u, quad[2].tint = x + a - b, y + b + a, right, tint
            quad[3].x, quad[3].y, quad[3].u, quad[3].tint = x - a - b, y - b + a, left, tint
        end
        mesh:setVertices(data)
        graphics.draw(mesh)
    end
end

-- One quad, with a shader that takes 20 bytes for each sprite.
function ways.instanced(image)
    local corners = { { -HALF, -HALF, 0, 0 }, { HALF, -HALF, 1, 0 }, { HALF, HALF, 1, 1 }, { -HALF, HALF, 0, 1 } }
    local quad = graphics.newMesh(corners, "fan", "static")
    local instances = graphics.newMesh({ { "Place", "float", 4 }, { "Tint", "byte", 4 } }, count, "points", "stream")
    quad:attachAttribute("Place", instances, "perinstance")
    quad:attachAttribute("Tint", instances, "perinstance")
    quad:setTexture(image)
    graphics.setShader(graphics.newShader([[
        attribute vec4 Place;
        attribute vec4 Tint;
        vec4 position(mat4 transform, vec4 corner) {
            vec2 axis = vec2(cos(Place.z), sin(Place.z));
            VaryingTexCoord.x = (VertexTexCoord.x + Place.w) / 4.0;
            VaryingColor = Tint;
            return transform * vec4(Place.xy + axis * corner.x + vec2(-axis.y, axis.x) * corner.y, 0.0, 1.0);
        }
    ]]))
    local data = love.data.newByteData(20 * count)
    local sent = ffi.cast("struct { float x, y, angle, picture; int32_t tint; }*", data:getFFIPointer())
    return function()
        local step = steps()
        for i = 0, count - 1 do
            local it, out = balls[order[i]], sent[i]
            out.x, out.y, out.angle, out.picture, out.tint = it.x, it.y, it.angle, band(it.first + step, PICTURES - 1), it.tint
        end
        instances:setVertices(data)
        graphics.drawInstanced(quad, count)
    end
end

local function center(i)
    return balls[order[i]].x, balls[order[i]].y
end

return { advance = advance, ways = ways, center = center, image = "balls.png" }
