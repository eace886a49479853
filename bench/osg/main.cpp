// The 3D workloads in OpenSceneGraph: cubes, meshes, glass or chain, and a count.
// Each cube is a transform over shared geometry in a vertex buffer.
#include <osg/BlendFunc>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>
#include <random>
#include <string>
#include <vector>

static osg::Geometry *cube() {
  auto positions = new osg::Vec3Array, normals = new osg::Vec3Array;
  auto indices = new osg::DrawElementsUShort(GL_TRIANGLES);
  const osg::Vec3 axes[] = {osg::X_AXIS, osg::Y_AXIS, osg::Z_AXIS};
  for (int face = 0; face < 6; face++) {
    osg::Vec3 normal = axes[face % 3] * (face < 3 ? 1 : -1), right = axes[(face + 1) % 3], up = normal ^ right;
    for (osg::Vec3 corner : {-right - up, right - up, right + up, up - right}) {
      positions->push_back((normal + corner) / 2);
      normals->push_back(normal);
    }
    for (int index : {0, 1, 2, 0, 2, 3}) indices->push_back(4 * face + index);
  }
  auto geometry = new osg::Geometry;
  geometry->setUseDisplayList(false);
  geometry->setUseVertexBufferObjects(true);
  geometry->setVertexArray(positions);
  geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
  geometry->addPrimitiveSet(indices);
  return geometry;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  std::string workload = argv[1];
  std::mt19937 generator(1);
  std::uniform_real_distribution<float> place(-50, 50), share(0, 1);

  osg::ref_ptr<osg::Group> root = new osg::Group;
  osg::StateSet *state = root->getOrCreateStateSet();
  state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
  if (workload == "glass") {
    state->setAttributeAndModes(new osg::BlendFunc);
    state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
  }
  struct Spinner { osg::MatrixTransform *node; osg::Vec3 position; float angle; };
  std::vector<Spinner> spinners(std::stoul(argv[2]));
  osg::ref_ptr<osg::Geometry> shared = cube();
  osg::Group *parent = root;
  for (size_t i = 0; i < spinners.size(); i++) {
    Spinner &s = spinners[i];
    s = {new osg::MatrixTransform, {place(generator), place(generator), place(generator)}, 6.28f * share(generator)};
    s.node->addChild(workload == "meshes" ? cube() : shared.get());
    if (workload == "meshes") {
      auto material = new osg::Material;
      material->setDiffuse(osg::Material::FRONT, {share(generator), share(generator), share(generator), 1});
      s.node->getOrCreateStateSet()->setAttribute(material);
    }
    if (workload == "chain" && i % 100 != 0) s.position = {0, 0.1f, 0};
    else parent = root;
    parent->addChild(s.node);
    parent = s.node;
  }

  osgViewer::Viewer viewer;
  viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
  viewer.setUpViewInWindow(0, 0, 1280, 720);
  viewer.setLightingMode(osg::View::SKY_LIGHT);
  viewer.setSceneData(root);
  viewer.setReleaseContextAtEndOfFrameHint(false);
  osg::Camera *camera = viewer.getCamera();
  camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  camera->setProjectionMatrixAsPerspective(60, 1280. / 720, 1, 1000);
  camera->setViewMatrixAsLookAt({0, 0, 150}, {}, osg::Y_AXIS);
  viewer.realize();
  while (!viewer.done()) {
    for (Spinner &s : spinners) {
      osg::Matrix matrix = osg::Matrix::rotate(s.angle += 1.f / 60, osg::Y_AXIS);
      matrix.setTrans(s.position);
      s.node->setMatrix(matrix);
    }
    viewer.frame();
  }
}
