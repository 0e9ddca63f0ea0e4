import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import ProjectState

import rules.models.base
import rules.models.books
import rules.models.takedowns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    def apply(
        self,
        project_state: ProjectState,
        schema_editor: BaseDatabaseSchemaEditor,
        collect_sql: bool = False,
    ) -> ProjectState:
        """Creates each table as it ends up, so the operations may only describe models.

        Django would build all related model classes again after each one, which takes seconds.
        """
        unbuilt = ProjectState(project_state.clone().models, project_state.real_apps)
        state = self.mutate_state(unbuilt, preserve=False)
        for model in state.apps.get_app_config(self.app_label).get_models():
            schema_editor.create_model(model)
        return state

    operations = [
        migrations.CreateModel(
            name="Book",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=40)),
                ("title", models.CharField(blank=True, max_length=300)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("publisher_url", models.URLField(blank=True, max_length=500)),
            ],
        ),
        migrations.CreateModel(
            name="CacheRow",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
            options={
                "db_table": "errata_cache",
            },
        ),
        migrations.CreateModel(
            name="FrozenRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("content", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=120, unique=True)),
                ("title", models.CharField(max_length=300)),
                ("about", models.TextField(blank=True)),
                (
                    "content_counter",
                    models.BigIntegerField(
                        default=rules.models.books.microseconds_now, editable=False
                    ),
                ),
                ("is_demo", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="GameMod",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=250)),
                (
                    "deleted_at",
                    models.DateTimeField(
                        blank=True, help_text="Deleting can be undone.", null=True
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("rationale", models.TextField(blank=True)),
                ("position", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=120, unique=True)),
                ("name", models.CharField(max_length=300)),
                ("about", models.TextField(blank=True)),
                ("is_demo", models.BooleanField(default=False)),
                ("approvals_needed", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content_type", models.CharField(max_length=30)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=250)),
                (
                    "deleted_at",
                    models.DateTimeField(
                        blank=True, help_text="Deleting can be undone.", null=True
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("rationale", models.TextField(blank=True)),
                ("examples", models.JSONField(blank=True, default=list)),
                ("position", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SetupLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(default=rules.models.base.new_token, max_length=40)),
            ],
        ),
        migrations.CreateModel(
            name="SiteFlag",
            fields=[
                ("name", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("raised_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="SiteSecret",
            fields=[
                ("name", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("value", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("has_inbox", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="BookUpload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                ("draft", models.JSONField()),
                ("edits", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "book",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.book",
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_uploads",
                        to="rules.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BookUploadPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("content_type", models.CharField(max_length=30)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="rules.bookupload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("hidden_at", models.DateTimeField(blank=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EarlierComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("written_at", models.DateTimeField()),
                (
                    "comment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier",
                        to="rules.comment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.SlugField(allow_unicode=True, max_length=60)),
                ("language", models.CharField(default="en", max_length=12)),
                ("licence", models.TextField(blank=True)),
                ("is_partial", models.BooleanField(default=False)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            (
                                "waiting",
                                "Only its editors see it, until they have reviewed the matching.",
                            ),
                            ("published", "It is the default, or was until a later one."),
                            (
                                "undone",
                                "It was published and taken back. Links that name it still open.",
                            ),
                        ],
                        default="published",
                        max_length=10,
                    ),
                ),
                (
                    "aliases",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Names that its book gets when it stops waiting.",
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="Tells an identical import from another.", max_length=64
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editions",
                        to="rules.book",
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="successors",
                        to="rules.edition",
                    ),
                ),
                (
                    "private_to",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="private_editions",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("private_to__isnull", False)),
                        fields=["private_to"],
                        name="private_editions",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("private_to", None)),
                        fields=("book", "label"),
                        name="one_public_edition_per_label",
                    ),
                    models.UniqueConstraint(
                        fields=("book", "private_to", "label"), name="one_private_edition_per_label"
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="book",
            name="default_edition",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rules.edition",
            ),
        ),
        migrations.CreateModel(
            name="EntryRevision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=300)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("erratum", "erratum"),
                            ("clarification", "clarification"),
                            ("balance", "balance"),
                            ("addition", "addition"),
                        ],
                        max_length=15,
                    ),
                ),
                ("rationale", models.TextField(blank=True)),
                ("questions", models.JSONField(blank=True, default=list)),
                ("examples", models.JSONField(blank=True, default=list)),
                ("version_mark", models.CharField(blank=True, max_length=60)),
                ("is_imported", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind__in", ["erratum", "clarification", "balance", "addition"])
                        ),
                        name="revision_kind_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ErrataEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=250)),
                (
                    "deleted_at",
                    models.DateTimeField(
                        blank=True, help_text="Deleting can be undone.", null=True
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "draft"),
                            ("proposed", "proposed"),
                            ("playtesting", "playtesting"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("now-official", "now-official"),
                        ],
                        default="accepted",
                        max_length=15,
                    ),
                ),
                (
                    "status_before_missing",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("draft", "draft"),
                            ("proposed", "proposed"),
                            ("playtesting", "playtesting"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("now-official", "now-official"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "credit",
                    models.TextField(blank=True, help_text="Whose sheet it was copied from."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "absorbed_by_edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "absorbed_by_entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "copied_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "live_revision",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="live_in",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "mod",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="rules.gamemod",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="rules.section",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "errata entries",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "status__in",
                                [
                                    "draft",
                                    "proposed",
                                    "playtesting",
                                    "accepted",
                                    "rejected",
                                    "withdrawn",
                                    "now-official",
                                ],
                            )
                        ),
                        name="entry_status_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "now-official"), _negated=True),
                            ("absorbed_by_edition__isnull", False),
                            ("absorbed_by_entry__isnull", False),
                            _connector="OR",
                        ),
                        name="now_official_names_what_absorbed_it",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="entryrevision",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="revisions",
                to="rules.errataentry",
            ),
        ),
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "draft"),
                            ("proposed", "proposed"),
                            ("playtesting", "playtesting"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("now-official", "now-official"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "happening",
                    models.CharField(
                        choices=[
                            ("entry-added", "Added"),
                            ("entry-reworded", "Reworded"),
                            ("entry-moved", "Moved"),
                        ],
                        max_length=20,
                    ),
                ),
                ("is_public", models.BooleanField(help_text="Its sheet was public at the time.")),
                ("created_at", models.DateTimeField()),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bulletins",
                        to="rules.errataentry",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("happening__in", ["entry-added", "entry-reworded", "entry-moved"])
                        ),
                        name="bulletin_happening_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BookJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                (
                    "task",
                    models.CharField(choices=[("read", "Read"), ("add", "Add")], max_length=10),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("starting", "Starting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="starting",
                        max_length=10,
                    ),
                ),
                ("folder", models.CharField(blank=True, max_length=60)),
                ("typed", models.JSONField(default=dict)),
                ("progress", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("notices", models.JSONField(default=list)),
                ("started_at", models.DateTimeField()),
                (
                    "book",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.book",
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_jobs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="jobs",
                        to="rules.bookupload",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_jobs",
                        to="rules.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="book",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="books", to="rules.game"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="curator",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="curated_games",
                to="rules.group",
            ),
        ),
        migrations.CreateModel(
            name="EntryEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("status", "It was started, or moved to another status."),
                            ("made-live", "A pending wording became the live one."),
                            ("set-aside", "A pending wording was turned down."),
                            ("suggestion", "A suggestion was taken."),
                            ("note", "Anything else, which the reason tells in full."),
                        ],
                        max_length=15,
                    ),
                ),
                ("is_command", models.BooleanField(default=False)),
                (
                    "former_status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("draft", "draft"),
                            ("proposed", "proposed"),
                            ("playtesting", "playtesting"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("now-official", "now-official"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "draft"),
                            ("proposed", "proposed"),
                            ("playtesting", "playtesting"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("now-official", "now-official"),
                        ],
                        max_length=15,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("is_private", models.BooleanField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind__in", ["status", "made-live", "set-aside", "suggestion", "note"])
                        ),
                        name="entry_event_kind_known",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="book",
            name="named_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="named_books",
                to="rules.group",
            ),
        ),
        migrations.CreateModel(
            name="GroupBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to="rules.group",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "person"), name="blocked_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("editor", "Editor"), ("member", "Member")],
                        max_length=10,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=rules.models.base.new_token, max_length=40, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ["member", "editor"])),
                        name="invitation_role_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("editor", "Editor"), ("member", "Member")],
                        default="member",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="rules.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "group"), name="one_role_per_group"),
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ["owner", "editor", "member"])),
                        name="membership_role_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("subject_type", models.CharField(max_length=40)),
                ("subject_id", models.BigIntegerField()),
                (
                    "occasion",
                    models.CharField(
                        help_text="Tells two things about one subject.", max_length=100
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(blank=True, null=True)),
                (
                    "mail_at",
                    models.DateTimeField(
                        blank=True, help_text="Set while it awaits mailing.", null=True
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("read_at", None)),
                        fields=["recipient"],
                        name="unread_notices",
                    ),
                    models.Index(
                        condition=models.Q(("mail_at__isnull", False)),
                        fields=["mail_at"],
                        name="notices_to_mail",
                    ),
                    models.Index(fields=["recipient", "created_at", "id"], name="inbox_order"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("subject_type", "subject_id", "occasion", "recipient"),
                        name="told_once",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Packet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("unlisted", "Anyone with the code"),
                            ("members", "Members only"),
                        ],
                        default="unlisted",
                        max_length=10,
                    ),
                ),
                ("plan", models.JSONField()),
                ("takes_feedback", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="packets",
                        to="rules.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="packets",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("visibility__in", ["public", "unlisted", "members"])),
                        name="packet_visibility_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PacketFeedback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sender", models.CharField(max_length=64)),
                ("remark", models.CharField(blank=True, max_length=500)),
                ("sent_at", models.DateTimeField(auto_now=True)),
                (
                    "packet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feedback",
                        to="rules.packet",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "packet feedback",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("packet", "sender"), name="one_feedback_per_sender"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FeedbackAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "wish",
                    models.CharField(
                        choices=[("keep", "Keep"), ("change", "Change"), ("drop", "Drop")],
                        max_length=10,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "feedback",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="rules.packetfeedback",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("feedback", "entry"), name="one_answer_per_entry"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("wish__in", ["keep", "change", "drop"])),
                        name="feedback_wish_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PacketVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "Public"), ("members", "Members")], max_length=10
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("date", models.DateField(blank=True, null=True)),
                ("plan", models.JSONField(default=dict)),
                ("snapshot_format", models.PositiveSmallIntegerField()),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                (
                    "packet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="rules.packet",
                    ),
                ),
                ("snapshot", models.JSONField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("packet", "number"), name="one_version_per_number"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("number__gte", 1)), name="versions_count_from_one"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("audience__in", ["public", "members"])),
                        name="version_audience_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Icon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("former_names", models.JSONField(blank=True, default=list)),
                ("label", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="icons",
                        to="rules.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="icons",
                        to="rules.group",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.picture",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "name"), name="one_icon_per_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="PlaytestReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveSmallIntegerField()),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("too-weak", "Too weak"),
                            ("about-right", "About right"),
                            ("too-strong", "Too strong"),
                            ("unclear", "Unclear"),
                        ],
                        max_length=15,
                    ),
                ),
                ("notes", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                ("hidden_at", models.DateTimeField(blank=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playtests",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("verdict__in", ["too-weak", "about-right", "too-strong", "unclear"])
                        ),
                        name="playtest_verdict_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("games__gte", 1)), name="playtest_has_a_game"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("comment", "Comment"),
                            ("thread", "Thread"),
                            ("suggestion", "Suggestion"),
                            ("playtest", "Playtest report"),
                            ("entry", "Entry"),
                            ("sheet", "Sheet"),
                            ("rule", "Rule"),
                            ("book", "Book"),
                            ("picture", "Picture"),
                            ("packet", "Packet"),
                            ("group", "Group"),
                            ("person", "Person"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "ground",
                    models.CharField(
                        choices=[
                            ("spam", "Spam or advertising"),
                            ("abuse", "Abuse or harassment"),
                            ("privacy", "Somebody's personal details"),
                            ("other", "Something else"),
                            ("copyright", "Copyright"),
                        ],
                        max_length=10,
                    ),
                ),
                ("details", models.TextField(blank=True)),
                ("claimant", models.CharField(blank=True, max_length=300)),
                ("holder", models.CharField(blank=True, max_length=300)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("address", models.TextField(blank=True)),
                (
                    "work",
                    models.TextField(
                        blank=True, help_text="The work that a copyright claim says is copied."
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("resolved", "Resolved"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="rules.group",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["outcome", "group"], name="reports_waiting")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("ground__in", ["spam", "abuse", "privacy", "other", "copyright"])
                        ),
                        name="report_ground_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("outcome__in", ["open", "resolved", "dismissed"])),
                        name="report_outcome_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("ground", "copyright"), _negated=True),
                            ("group", None),
                            _connector="OR",
                        ),
                        name="copyright_is_for_administrators",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ModerationLog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("comment", "Comment"),
                            ("thread", "Thread"),
                            ("suggestion", "Suggestion"),
                            ("playtest", "Playtest report"),
                            ("entry", "Entry"),
                            ("sheet", "Sheet"),
                            ("rule", "Rule"),
                            ("book", "Book"),
                            ("picture", "Picture"),
                            ("packet", "Packet"),
                            ("group", "Group"),
                            ("person", "Person"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("by_administrator", models.BooleanField(default=False)),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("hid", "Hidden"),
                            ("showed", "Shown again"),
                            ("locked", "Locked"),
                            ("unlocked", "Unlocked"),
                            ("blocked", "Blocked"),
                            ("unblocked", "Unblocked"),
                            ("suspended", "Suspended"),
                            ("reinstated", "Reinstated"),
                            ("took-down", "Taken down"),
                            ("restored", "Put back"),
                            ("resolved", "Report resolved"),
                            ("dismissed", "Report dismissed"),
                            ("reopened", "Report reopened"),
                        ],
                        max_length=12,
                    ),
                ),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="rules.report",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "act__in",
                                [
                                    "hid",
                                    "showed",
                                    "locked",
                                    "unlocked",
                                    "blocked",
                                    "unblocked",
                                    "suspended",
                                    "reinstated",
                                    "took-down",
                                    "restored",
                                    "resolved",
                                    "dismissed",
                                    "reopened",
                                ],
                            )
                        ),
                        name="moderation_act_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("approve", "Approve"), ("changes", "Ask for changes")],
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "is_latest",
                    models.BooleanField(default=True, help_text="They haven't changed their mind."),
                ),
                (
                    "is_private",
                    models.BooleanField(help_text="It was made while the entry was hidden."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reviews",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="rules.entryrevision",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_latest", True)),
                        fields=("revision", "reviewer"),
                        name="one_latest_review_per_reviewer",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("verdict__in", ["approve", "changes"])),
                        name="review_verdict_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, db_index=False, max_length=250)),
                (
                    "cited_as",
                    models.TextField(
                        blank=True,
                        help_text="The folded name, number or page by which citations share this rule.",
                    ),
                ),
                (
                    "added_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="added_rules",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "book",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="rules.book",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="rules.game",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "slug"), name="one_rule_per_slug")
                ],
            },
        ),
        migrations.CreateModel(
            name="PrintedRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("title", models.CharField(blank=True, max_length=300)),
                ("number", models.CharField(blank=True, max_length=40)),
                ("pages", models.JSONField(blank=True, default=list)),
                ("text", models.TextField(blank=True)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="printed_rules",
                        to="rules.edition",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="printings",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["edition", "position"], name="book_order")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("edition", "rule"), name="printed_once_per_edition"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("parent", models.F("rule")), _negated=True),
                        name="rule_not_its_own_parent",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("citation", models.JSONField()),
                ("instruction", models.JSONField()),
                (
                    "place_position",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("before", "before"),
                            ("after", "after"),
                            ("start", "start"),
                            ("end", "end"),
                        ],
                        max_length=10,
                    ),
                ),
                ("place_citation", models.JSONField(blank=True, null=True)),
                (
                    "book",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rules.book",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="changes",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("revision", "position"), name="one_change_per_position"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Binding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("placement", models.JSONField(blank=True, null=True)),
                (
                    "reason",
                    models.TextField(blank=True, help_text="Why the change is unmatched here."),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("applies", "applies"),
                            ("moved", "moved"),
                            ("needs-review", "needs-review"),
                            ("now-official", "now-official"),
                            ("rule-removed", "rule-removed"),
                        ],
                        max_length=15,
                    ),
                ),
                ("remark", models.TextField(blank=True, help_text="Why it has that verdict.")),
                ("citation", models.JSONField(blank=True, null=True)),
                ("instruction", models.JSONField(blank=True, null=True)),
                (
                    "candidates",
                    models.JSONField(
                        blank=True, default=list, help_text="Ids of rules it may suit."
                    ),
                ),
                (
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("kept", "kept"),
                            ("yielded", "yielded"),
                            ("attached", "attached"),
                            ("confirmed", "confirmed"),
                            ("dismissed", "dismissed"),
                        ],
                        max_length=15,
                    ),
                ),
                ("passed", models.JSONField(blank=True, default=list)),
                ("undecided", models.JSONField(blank=True, null=True)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bindings",
                        to="rules.change",
                    ),
                ),
                (
                    "carried_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bindings",
                        to="rules.edition",
                    ),
                ),
                (
                    "erratum",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "beside",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bindings",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("change", "edition"), name="bound_once_per_edition"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("edition", None)),
                        fields=("change",),
                        name="bound_once_without_edition",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("rule__isnull", False),
                            models.Q(("reason", ""), _negated=True),
                            _connector="OR",
                        ),
                        name="unmatched_has_a_reason",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RuleMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("paired", "`old` and `new` are the one rule."),
                            ("split", "`new` is a part of what `old` was."),
                            ("merged", "`old` has gone into `new`."),
                            ("added", "`new` continues nothing."),
                            ("removed", "Nothing continues `old`."),
                        ],
                        max_length=10,
                    ),
                ),
                ("certainty", models.FloatField(default=1, help_text="From 0 to 1.")),
                ("is_checked", models.BooleanField(default=False)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="rules.edition",
                    ),
                ),
                (
                    "new",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
                (
                    "old",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rule matches",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind__in", ["paired", "split", "merged", "added", "removed"])
                        ),
                        name="match_kind_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "added"), ("new__isnull", False), ("old", None)),
                            models.Q(("kind", "removed"), ("new", None), ("old__isnull", False)),
                            models.Q(
                                ("kind__in", ["paired", "split", "merged"]),
                                ("new__isnull", False),
                                ("old__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="match_names_its_rules",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RulingRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("receipt", models.CharField(max_length=64)),
                (
                    "copy",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "packet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ruling_records",
                        to="rules.packet",
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("packet", "number"), name="one_ruling_per_number"
                    ),
                    models.UniqueConstraint(
                        fields=("packet", "receipt"), name="one_ruling_per_receipt"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SearchScope",
            fields=[
                ("name", models.CharField(max_length=24, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64)),
                ("words", models.TextField()),
                (
                    "edition",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("edition", None), ("version__isnull", False)),
                            models.Q(("edition__isnull", False), ("version", None)),
                            _connector="OR",
                        ),
                        name="scope_is_edition_or_version",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SearchRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("terms", models.TextField()),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="rules.searchscope",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["scope", "key"], name="search_rows_of_rule")],
            },
        ),
        migrations.AddField(
            model_name="gamemod",
            name="section",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="mods",
                to="rules.section",
            ),
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=250)),
                (
                    "deleted_at",
                    models.DateTimeField(
                        blank=True, help_text="Deleting can be undone.", null=True
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("intro", models.TextField(blank=True)),
                ("closing", models.TextField(blank=True)),
                ("date", models.DateField(blank=True, null=True)),
                ("source", models.URLField(blank=True, max_length=500)),
                ("credit", models.TextField(blank=True)),
                ("is_official", models.BooleanField(default=False)),
                (
                    "is_entered",
                    models.BooleanField(
                        default=False,
                        help_text="The publisher's errata, entered by a group that doesn't curate.",
                    ),
                ),
                ("is_private", models.BooleanField(default=False)),
                ("takes_suggestions", models.BooleanField(default=False)),
                ("takes_votes", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "copied_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.sheet",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="rules.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sheets",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "slug"), name="one_sheet_per_slug"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_private", False), ("group__isnull", False), _connector="OR"
                        ),
                        name="private_sheet_has_a_group",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_private", False), ("is_official", False), _connector="OR"
                        ),
                        name="official_sheet_is_public",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_entered", False),
                            models.Q(("group__isnull", False), ("is_official", False)),
                            _connector="OR",
                        ),
                        name="entered_sheet_is_a_groups_own",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="section",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sections",
                to="rules.sheet",
            ),
        ),
        migrations.AddField(
            model_name="gamemod",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="mods", to="rules.sheet"
            ),
        ),
        migrations.AddField(
            model_name="errataentry",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="rules.sheet",
            ),
        ),
        migrations.CreateModel(
            name="SheetAlert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "erratum",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alerts",
                        to="rules.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("sheet", "edition"), name="one_alert_per_edition"
                    ),
                    models.UniqueConstraint(
                        fields=("sheet", "erratum"), name="one_alert_per_erratum"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("edition", None), ("erratum", None), _connector="XOR"),
                        name="alert_has_one_cause",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SheetImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("source", models.TextField()),
                ("doubts", models.JSONField(blank=True, default=list)),
                ("corrections", models.JSONField()),
                ("review", models.JSONField(blank=True, null=True)),
                ("reading", models.JSONField(blank=True, null=True)),
                (
                    "carried",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many of its corrections came from the version before.",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("confirmed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheet_imports",
                        to="rules.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="rules.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("confirmed_at", None),
                            models.Q(("reading__isnull", False), ("sheet__isnull", False)),
                            _connector="OR",
                        ),
                        name="confirmed_import_has_its_sheet",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=rules.models.base.new_token, max_length=40, unique=True
                    ),
                ),
                ("is_on", models.BooleanField(default=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscription",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for an editor"),
                            ("returned", "Changes asked for"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=1, help_text="Raised each time it is revised."
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("wording", models.JSONField()),
                (
                    "aims",
                    models.JSONField(
                        help_text="For each change, the rule that was open for it, if any."
                    ),
                ),
                (
                    "typed",
                    models.TextField(
                        blank=True, help_text="The editor's fields, to open them again."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "base",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "private_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="rules.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("state__in", ["open", "returned", "accepted", "declined", "withdrawn"])
                        ),
                        name="suggestion_state_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PictureUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uploaded_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "icon",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.icon",
                    ),
                ),
                (
                    "packet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packet",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uses",
                        to="rules.picture",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.sheet",
                    ),
                ),
                (
                    "sheet_import",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.sheetimport",
                    ),
                ),
                (
                    "suggestion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.suggestion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("edition__isnull", False),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", False),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", False),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", False),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", False),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", False),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", False),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", False),
                                ("uploader__isnull", True),
                                ("version__isnull", True),
                            ),
                            models.Q(
                                ("edition__isnull", True),
                                ("icon__isnull", True),
                                ("packet__isnull", True),
                                ("revision__isnull", True),
                                ("sheet__isnull", True),
                                ("sheet_import__isnull", True),
                                ("suggestion__isnull", True),
                                ("uploader__isnull", False),
                                ("version__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="picture_use_has_one_owner",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SuggestionStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for an editor"),
                            ("returned", "Changes asked for"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "suggestion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="rules.suggestion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suspension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suspension",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Switch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, db_index=False, max_length=250)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="switches",
                        to="rules.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "slug"), name="one_switch_per_slug")
                ],
            },
        ),
        migrations.CreateModel(
            name="Dependency",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "relation",
                    models.CharField(
                        choices=[("requires", "Requires"), ("excludes", "Excludes")], max_length=10
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dependencies",
                        to="rules.sheet",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.switch",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.switch",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dependencies",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("source", "target"), name="one_dependency_per_pair"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("source", models.F("target")), _negated=True),
                        name="depends_on_another",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("relation__in", ["requires", "excludes"])),
                        name="dependency_relation_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Takedown",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("picture", models.CharField(blank=True, max_length=64, null=True, unique=True)),
                ("reason", models.TextField(help_text="Shown to whoever could see the subject.")),
                (
                    "mark",
                    models.BigIntegerField(default=rules.models.takedowns.new_mark, editable=False),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "book",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.book",
                    ),
                ),
                (
                    "edition",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "entries",
                    models.ManyToManyField(
                        blank=True, related_name="takedowns", to="rules.errataentry"
                    ),
                ),
                (
                    "packet",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packet",
                    ),
                ),
                (
                    "sheet",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.sheet",
                    ),
                ),
                (
                    "sheets",
                    models.ManyToManyField(blank=True, related_name="takedowns", to="rules.sheet"),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("book__isnull", False),
                                ("edition__isnull", True),
                                ("packet__isnull", True),
                                ("picture__isnull", True),
                                ("sheet__isnull", True),
                            ),
                            models.Q(
                                ("book__isnull", True),
                                ("edition__isnull", False),
                                ("packet__isnull", True),
                                ("picture__isnull", True),
                                ("sheet__isnull", True),
                            ),
                            models.Q(
                                ("book__isnull", True),
                                ("edition__isnull", True),
                                ("packet__isnull", True),
                                ("picture__isnull", True),
                                ("sheet__isnull", False),
                            ),
                            models.Q(
                                ("book__isnull", True),
                                ("edition__isnull", True),
                                ("packet__isnull", False),
                                ("picture__isnull", True),
                                ("sheet__isnull", True),
                            ),
                            models.Q(
                                ("book__isnull", True),
                                ("edition__isnull", True),
                                ("packet__isnull", True),
                                ("picture__isnull", False),
                                ("sheet__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="one_thing_taken_down",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=rules.models.base.new_token, max_length=40, unique=True
                    ),
                ),
                ("title", models.TextField(help_text="What its subject was called when it began.")),
                ("is_question", models.BooleanField(default=False)),
                ("ruleset", models.TextField(blank=True)),
                ("anchor", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("resolved_at", models.DateTimeField(blank=True, null=True)),
                ("locked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "answers",
                    models.ManyToManyField(
                        blank=True, related_name="answered_threads", to="rules.errataentry"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="rules.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who moderates it. With no group, the site's administrators do.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="threads",
                        to="rules.group",
                    ),
                ),
                (
                    "packet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="rules.packet",
                    ),
                ),
                (
                    "private_to",
                    models.ForeignKey(
                        blank=True,
                        help_text="It began on this group's private or draft words, and stays within the group.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
                (
                    "resolved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revisions",
                    models.ManyToManyField(blank=True, related_name="+", to="rules.entryrevision"),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="rules.rule",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="rules.sheet",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("rule__isnull", True), ("entry__isnull", True), _connector="OR"
                            ),
                            models.Q(
                                ("rule__isnull", True), ("sheet__isnull", True), _connector="OR"
                            ),
                            models.Q(
                                ("rule__isnull", True), ("packet__isnull", True), _connector="OR"
                            ),
                            models.Q(
                                ("entry__isnull", True), ("sheet__isnull", True), _connector="OR"
                            ),
                            models.Q(
                                ("entry__isnull", True), ("packet__isnull", True), _connector="OR"
                            ),
                            models.Q(
                                ("sheet__isnull", True), ("packet__isnull", True), _connector="OR"
                            ),
                        ),
                        name="thread_has_one_subject_at_most",
                    )
                ],
                "indexes": [
                    models.Index(
                        models.F("game"),
                        models.ExpressionWrapper(
                            models.Q(("resolved_at", None)), models.BooleanField()
                        ),
                        models.F("active_at"),
                        models.F("id"),
                        name="forum_order",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="comment",
            name="thread",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="comments",
                to="rules.thread",
            ),
        ),
        migrations.CreateModel(
            name="VersionEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "version entries",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entry", "version"), name="entry_once_per_version"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="VersionFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("data", models.BinaryField()),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("version", "name"), name="one_file_per_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="VersionRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                (
                    "frozen",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uses",
                        to="rules.frozenrule",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rules",
                        to="rules.packetversion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("version", "key"), name="frozen_once_per_version"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_for", models.BooleanField()),
                ("cast_at", models.DateTimeField(auto_now=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="rules.errataentry",
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "voter"), name="one_vote_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.game",
                    ),
                ),
                (
                    "packet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packet",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.sheet",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "watches",
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="game_watched_once"),
                    models.UniqueConstraint(fields=("user", "sheet"), name="sheet_watched_once"),
                    models.UniqueConstraint(fields=("user", "packet"), name="packet_watched_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("game__isnull", False), ("packet", None), ("sheet", None)),
                            models.Q(("game", None), ("packet", None), ("sheet__isnull", False)),
                            models.Q(("game", None), ("packet__isnull", False), ("sheet", None)),
                            _connector="OR",
                        ),
                        name="watch_is_on_one_thing",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RevisionFate",
            fields=[
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="outcome",
                        serialize=False,
                        to="rules.entryrevision",
                    ),
                ),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            ("public", "It has been live while anyone could read the entry."),
                            ("set-aside", "It was pending, and an editor turned it down."),
                            (
                                "unseen",
                                "It was never public, and its sheet has since gone to another group.",
                            ),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "kept_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("fate__in", ["public", "set-aside", "unseen"])),
                        name="revision_fate_known",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entryrevision",
            constraint=models.UniqueConstraint(
                fields=("entry", "number"), name="one_revision_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="book",
            constraint=models.UniqueConstraint(
                models.F("game"),
                django.db.models.functions.text.Lower("code"),
                name="one_book_per_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(
                fields=("sheet", "slug"), name="one_section_per_slug"
            ),
        ),
        migrations.AddConstraint(
            model_name="gamemod",
            constraint=models.UniqueConstraint(fields=("sheet", "slug"), name="one_mod_per_slug"),
        ),
        migrations.AddConstraint(
            model_name="errataentry",
            constraint=models.UniqueConstraint(fields=("sheet", "slug"), name="one_entry_per_slug"),
        ),
    ]
