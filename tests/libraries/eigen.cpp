// Dense, sparse and geometric algorithms of Eigen, each checked by an identity.
#include <Eigen/Dense>
#include <Eigen/Sparse>
#include <cassert>
#include <complex>
#include <sstream>
#include <vector>

using namespace Eigen;

static void dense() {
    const int size = 37;
    MatrixXd a = MatrixXd::NullaryExpr(size, size, [](Index i, Index j) { return 1.0 / double(1 + i + 2 * j); });
    a.diagonal().array() += 3;
    const VectorXd x = VectorXd::LinSpaced(size, -1, 2), b = a * x;
    assert(a.partialPivLu().solve(b).isApprox(x));
    assert(a.colPivHouseholderQr().solve(b).isApprox(x));
    const MatrixXd square = a.transpose() * a;
    assert(square.llt().solve(square * x).isApprox(x));
    const SelfAdjointEigenSolver<MatrixXd> eigen(square);
    assert(std::abs(eigen.eigenvalues().sum() - square.trace()) < 1e-9);
}

static void fixed() {
    Matrix4f m;
    m << 2, 0, 1, 3, 1, 4, 0, 0, 0, 1, 5, 2, 1, 1, 1, 6;
    assert((m * m.inverse()).isIdentity(1e-5f));
    const JacobiSVD<Matrix4f> svd(m, ComputeFullU | ComputeFullV);
    assert((svd.matrixU() * svd.singularValues().asDiagonal() * svd.matrixV().transpose()).isApprox(m));
    const Quaterniond turn(AngleAxisd(EIGEN_PI / 2, Vector3d::UnitZ()));
    const Affine3d move = Translation3d(1, 2, 3) * turn;
    assert((move * Vector3d::UnitX()).isApprox(Vector3d(1, 3, 3)));
    Matrix2cd spin;
    spin << 0, std::complex<double>(0, -1), std::complex<double>(0, 1), 0;
    assert((spin * spin.adjoint()).isIdentity());
}

static void arrays() {
    const ArrayXf t = ArrayXf::LinSpaced(101, 0.5f, 3);
    assert((t.sin().square() + t.cos().square() - 1).abs().maxCoeff() < 1e-5f);
    assert(t.log().exp().isApprox(t) && t.sqrt().square().isApprox(t));
    int data[] = {1, 2, 3, 4, 5, 6};
    const Map<Matrix<int, 2, 3, RowMajor>> view(data);
    std::ostringstream text;
    text << view.colwise().sum() << ';' << view(all, last).transpose();
    assert(text.str() == "5 7 9;3 6");
}

static void sparse() {
    const int size = 50;
    std::vector<Triplet<double>> entries;
    for (int i = 0; i < size; ++i) {
        entries.emplace_back(i, i, 2.5);
        if (i) entries.insert(entries.end(), {{i, i - 1, -1.0}, {i - 1, i, -1.0}});
    }
    SparseMatrix<double> a(size, size);
    a.setFromTriplets(entries.begin(), entries.end());
    const VectorXd x = VectorXd::LinSpaced(size, 0, 1), b = a * x;
    assert(SimplicialLDLT<SparseMatrix<double>>(a).solve(b).isApprox(x));
    const ConjugateGradient<SparseMatrix<double>, Lower | Upper> gradient(a);
    assert(VectorXd(gradient.solve(b)).isApprox(x, 1e-8));
}

int main() {
    dense();
    fixed();
    arrays();
    sparse();
}
