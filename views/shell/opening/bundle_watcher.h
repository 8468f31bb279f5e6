#pragma once

#include <QFileSystemWatcher>
#include <QObject>
#include <QSet>
#include <QStringList>

#include "model/store/catalog.h"

namespace etscope {

/// Tells when loading a bundle again would read something else.
class BundleWatcher : public QObject {
    Q_OBJECT

public:
    BundleWatcher();

    /// The files that `catalog` was read from, and the folders among `paths`, in place of those before.
    void watch(const QStringList& paths, const Catalog& catalog);
    void stop();

signals:
    /// A file was written, replaced or removed, or one with a name like a bundle's has come into a folder.
    void changed(const QString& path);

private:
    void seekNewFiles();
    QSet<QString> bundleFilesInFolders() const;

    QFileSystemWatcher watcher_;
    QSet<QString> listed_;
};

}  // namespace etscope
