#include "views/shell/opening/bundle_memory.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr const char* kRecentKey = "bundles/recent";
constexpr const char* kUnitKey = "time/unit";

/// Settings keep text as UTF-8, which a path need not be.
QByteArray bytesOfPath(const QString& path) {
    return QByteArray::fromStdString(toPath(path).string());
}

QVariant recentEntry(const QStringList& paths) {
    QVariantList entry;
    for (const QString& path : paths) {
        entry += QVariant(bytesOfPath(path));
    }
    return entry;
}

QString clockKey(const QStringList& paths) {
    return "clocks/" +
           QCryptographicHash::hash(bytesOfPath(paths.join('\n')), QCryptographicHash::Md5).toHex();
}

std::optional<TimeUnit> readUnit(const QString& key) {
    return enumNamed<TimeUnit>(QSettings().value(key).toString().toStdString());
}

QString unitName(std::optional<TimeUnit> unit) {
    return unit ? toQString(nameOf(*unit)) : QString();
}

}  // namespace

QList<QStringList> recentBundles() {
    QList<QStringList> bundles;
    for (const QVariant& entry : QSettings().value(kRecentKey).toList()) {
        QStringList paths;
        for (const QVariant& path : entry.toList()) {
            paths += pathText(path.toByteArray().toStdString());
        }
        if (!paths.empty()) {
            bundles += paths;
        }
    }
    return bundles;
}

void noteRecentBundle(const QStringList& paths) {
    QVariantList entries;
    entries += recentEntry(paths);
    for (const QStringList& earlier : recentBundles()) {
        if (earlier != paths && entries.size() < kMostRecentBundles) {
            entries += recentEntry(earlier);
        }
    }
    QSettings().setValue(kRecentKey, entries);
}

void clearRecentBundles() {
    QSettings().remove(kRecentKey);
}

QString bundleTitle(const QStringList& paths) {
    const QString first = QFileInfo(paths.value(0)).fileName();
    return paths.size() > 1 ? QObject::tr("%1 and %2 more").arg(first, QString::number(paths.size() - 1))
                            : first;
}

TimeScale rememberedTimeScale(const QStringList& paths) {
    const double rate = QSettings().value(clockKey(paths) + "/rate").toDouble();
    return {.tick = readUnit(clockKey(paths) + "/tick"),
            .clockHz = rate > 0 ? std::optional(rate) : std::nullopt,
            .unit = readUnit(kUnitKey)};
}

void rememberTimeScale(const QStringList& paths, const TimeScale& scale) {
    QSettings settings;
    settings.setValue(kUnitKey, unitName(scale.unit));
    settings.remove(clockKey(paths));
    if (scale.tick || scale.clockHz) {
        settings.setValue(clockKey(paths) + "/tick", unitName(scale.tick));
        settings.setValue(clockKey(paths) + "/rate", scale.clockHz.value_or(0));
    }
}

}  // namespace etscope
