uniform mat4 model;

layout(location = 0) in vec3 position;

out vec3 place;

void main() {
    place = (model * vec4(position, 1)).xyz;
    gl_Position = projection * view * vec4(place, 1);
}
