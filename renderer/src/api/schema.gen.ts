// Written by `npm run generate` from the backend's OpenAPI schema.

export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Health */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Redeem Link */
        post: operations["redeem_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sign-in-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make Link */
        post: operations["make_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/folders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Folders */
        get: operations["list_folders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Run */
        post: operations["start_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Conversations */
        get: operations["list_conversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Conversation */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        /** Remove Conversation */
        delete: operations["remove_conversation"];
        options?: never;
        head?: never;
        /** Change Conversation */
        patch: operations["change_conversation"];
        trace?: never;
    };
    "/api/conversations/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Events
         * @description A page of events or, with `Accept: text/event-stream`, all of them and then whatever follows.
         */
        get: operations["list_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/files/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get File */
        get: operations["get_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Run */
        post: operations["resume_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop Run */
        post: operations["stop_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send Message */
        post: operations["send_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/queue/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw Message */
        delete: operations["withdraw_message"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Commands */
        get: operations["list_commands"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/mode": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Mode */
        put: operations["change_mode"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Requests */
        get: operations["list_requests"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/requests/{id}/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer Request */
        post: operations["answer_request"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/tail": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Tail
         * @description The last events, after the earlier ones that drawing them needs. Follow the log from number `last`.
         *
         *     `whole` says that nothing visible was left out. `latest` has the newest event of each type, unless that is
         *     among `events`.
         */
        get: operations["get_tail"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Jobs */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/jobs/{job}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End Job */
        delete: operations["end_job"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/safety": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Safety */
        get: operations["get_safety"];
        /** Change Safety */
        put: operations["change_safety"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tools */
        get: operations["list_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Grants */
        get: operations["list_grants"];
        put?: never;
        /** Add Grant */
        post: operations["add_grant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/grants/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Grant */
        delete: operations["revoke_grant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Audit */
        get: operations["list_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export Audit */
        get: operations["export_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sandbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Sandbox */
        get: operations["get_sandbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sandbox/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Test Sandbox */
        post: operations["test_sandbox"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Servers */
        get: operations["list_servers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Changes */
        get: operations["get_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/changes/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Change Diff
         * @description Null for a folder, and for a file that is binary or huge.
         */
        get: operations["get_change_diff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/changes/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Changed File
         * @description The file as the run left it.
         */
        get: operations["get_changed_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Undo Run */
        post: operations["undo_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/redo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Redo Run */
        post: operations["redo_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/rewind": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Preview Rewind */
        get: operations["preview_rewind"];
        put?: never;
        /** Rewind Conversation */
        post: operations["rewind_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Message
         * @description Rewinds and sends the message again. If the run is refused, nothing changes.
         */
        post: operations["retry_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/clear": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Clear Conversation */
        post: operations["clear_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fork Conversation */
        post: operations["fork_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/messages/{message}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Message */
        delete: operations["delete_message"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export Conversation */
        get: operations["export_conversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/goal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Drop Goal */
        delete: operations["drop_goal"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Usage */
        get: operations["get_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/budget": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Budget */
        get: operations["get_budget"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change Budget
         * @description What is left out stays, converted if the currency changes. null removes a limit.
         */
        patch: operations["change_budget"];
        trace?: never;
    };
    "/api/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Setup */
        get: operations["get_setup"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/setup/detect": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Detect Models */
        post: operations["detect_models"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/setup/model": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Choose Model */
        put: operations["choose_model"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/setup/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Test Choice */
        post: operations["test_choice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/setup/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List Provider Models */
        post: operations["list_provider_models"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Save Provider */
        put: operations["save_provider"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove Provider */
        delete: operations["remove_provider"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Library */
        get: operations["get_library"];
        /**
         * Save Model
         * @description With `replacing`, that entry is renamed, and keeps its roles and headers.
         */
        put: operations["save_model"];
        post?: never;
        /** Remove Model */
        delete: operations["remove_model"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/roles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change Roles
         * @description Changes the roles that are given. Null clears one.
         */
        patch: operations["change_roles"];
        trace?: never;
    };
    "/api/models/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Test Model */
        post: operations["test_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/local-models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Local Models */
        get: operations["list_local_models"];
        put?: never;
        /**
         * Pull Local Model
         * @description Starts or resumes a download, or joins the one under way.
         */
        post: operations["pull_local_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/local-models/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Local Model
         * @description Answers when its download has ended, or after `wait` seconds.
         */
        get: operations["get_local_model"];
        put?: never;
        post?: never;
        /** Delete Local Model */
        delete: operations["delete_local_model"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/local-models/{name}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pause Pull */
        post: operations["pause_pull"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/downloads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Download Settings */
        get: operations["get_download_settings"];
        /** Change Download Settings */
        put: operations["change_download_settings"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Projects */
        get: operations["list_projects"];
        put?: never;
        /** Add Project */
        post: operations["add_project"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/projects/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Project */
        put: operations["change_project"];
        post?: never;
        /** Remove Project */
        delete: operations["remove_project"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/user-folder": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get User Folder */
        get: operations["get_user_folder"];
        /** Move User Folder */
        put: operations["move_user_folder"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search Conversations
         * @description Titles and messages that have all of the words. `limit` counts the messages.
         */
        get: operations["search_conversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/search/index": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Forget Search Index
         * @description The next search makes it again from the conversations.
         */
        delete: operations["forget_search_index"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspace/find": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find Files
         * @description Files and folders whose paths hold the query's letters in order, best first, less what git ignores.
         */
        get: operations["find_files"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/tree": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tree Folder
         * @description Folders, then files: all of them, or only the `first` so many.
         */
        get: operations["list_tree_folder"];
        put?: never;
        /**
         * Create Tree Entry
         * @description An empty file or folder, and the folders that lead to it.
         */
        post: operations["create_tree_entry"];
        /**
         * Delete Tree Entry
         * @description To the system's trash. Where there is none, the answer is 409 unless `permanently` is set.
         */
        delete: operations["delete_tree_entry"];
        options?: never;
        head?: never;
        /**
         * Rename Tree Entry
         * @description Never overwrites.
         */
        patch: operations["rename_tree_entry"];
        trace?: never;
    };
    "/api/conversations/{id}/tree/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Tree Entry
         * @description A file as it is, or a folder as a ZIP archive.
         */
        get: operations["download_tree_entry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/tree/mentions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find Mentioned Files
         * @description For each text, the file that it names, if there is one.
         */
        post: operations["find_mentioned_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/frame": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open Frame
         * @description An address for a sandboxed frame. It needs no sign-in, and lasts for 12 hours at most.
         */
        post: operations["open_frame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get File Facts */
        get: operations["get_file_facts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/attachment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Attachment Path
         * @description The `path` by which the other routes know an attachment's `file`.
         */
        get: operations["get_attachment_path"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/bytes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get File Bytes
         * @description Takes a Range. It is always a download, so that no file can run as a page of Deskhand's own.
         */
        get: operations["get_file_bytes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/text": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get File Text */
        get: operations["get_file_text"];
        /** Save File Text */
        put: operations["save_file_text"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get File Rows */
        get: operations["get_file_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/count": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count File Rows */
        get: operations["count_file_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/line": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find Line Row
         * @description The row at which a line starts.
         */
        get: operations["find_line_row"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/find": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find Text Row
         * @description The next row that holds the text.
         */
        get: operations["find_text_row"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/preview/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Last Change
         * @description What the last run that changed the file did to it. Null if the file is binary or huge.
         */
        get: operations["get_last_change"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/terminals/{terminal}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Terminal Programs */
        get: operations["terminal_programs"];
        put?: never;
        post?: never;
        /** End Terminal */
        delete: operations["end_terminal"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/limits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Upload Limits */
        get: operations["get_upload_limits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Begin Upload
         * @description Refuses what is past a limit, before any of it is sent.
         */
        post: operations["begin_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/copies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Copy Attachment
         * @description A finished upload, made from an attachment that was sent before.
         */
        post: operations["copy_attachment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Send Piece
         * @description A folder's bytes are those of its files, one after another in the order announced.
         */
        put: operations["send_piece"];
        post?: never;
        /** Discard Upload */
        delete: operations["discard_upload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/{id}/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Finish Upload
         * @description Unpacks an archive and checks an image. What is refused is removed. Asking again changes nothing.
         */
        post: operations["finish_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/{id}/image": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Upload Image */
        get: operations["get_upload_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Git Status
         * @description Null outside a repository.
         */
        get: operations["get_git_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Git Diff
         * @description Null for a binary file.
         */
        get: operations["get_git_diff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/init": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Init Git */
        post: operations["init_git"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/stage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stage Git Files */
        post: operations["stage_git_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/unstage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unstage Git Files */
        post: operations["unstage_git_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Discard Git Changes
         * @description Unstaged changes only, and for good.
         */
        post: operations["discard_git_changes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Draft Git Message */
        post: operations["draft_git_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/commit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Commit Git Changes */
        post: operations["commit_git_changes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{id}/git/push": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Push Git Branch */
        post: operations["push_git_branch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/browser": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Browser
         * @description Starts nothing. Answers when a download has ended, or after `wait` seconds.
         */
        get: operations["get_browser"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/browser/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change Browser Settings
         * @description It holds from the browser's next start.
         */
        put: operations["change_browser_settings"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/browser/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Download Browser */
        post: operations["download_browser"];
        /** Cancel Browser Download */
        delete: operations["cancel_browser_download"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/browser/profile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Forget Browser Sign Ins
         * @description Closes the caller's browser, and deletes its cookies and site data.
         */
        delete: operations["forget_browser_sign_ins"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/web/engines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * List Search Engines
         * @description Asks no engine anything.
         */
        post: operations["list_search_engines"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/web/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test Search Engines
         * @description One trial search on each engine in use.
         */
        post: operations["test_search_engines"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/web/keys/{engine}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Save Search Key */
        put: operations["save_search_key"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/web/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change Web Settings
         * @description What is left out stays as it is.
         */
        patch: operations["change_web_settings"];
        trace?: never;
    };
    "/api/backups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Backups */
        get: operations["list_backups"];
        put?: never;
        /** Make Backup */
        post: operations["make_backup"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/backups/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Data State */
        get: operations["get_data_state"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/backups/upload": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Send Backup Piece
         * @description The pieces of one file, in order, under an id that the client chooses.
         */
        put: operations["send_backup_piece"];
        /**
         * Finish Backup Upload
         * @description Adds it to the backups folder. What is refused is removed.
         */
        post: operations["finish_backup_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/backups/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore Backup
         * @description Answers once all is checked. The backend then starts again; `state` says when it has.
         */
        post: operations["restore_backup"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/backups/files/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Backup */
        get: operations["download_backup"];
        put?: never;
        post?: never;
        /** Delete Backup */
        delete: operations["delete_backup"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/desktop/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Activity
         * @description JSON Lines without an end: the counts now, and then each change. `since` is a Unix time.
         */
        get: operations["follow_activity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/desktop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Desktop Setup */
        get: operations["desktop_setup"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/desktop/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Start At Login */
        put: operations["start_at_login"];
        post?: never;
        /** Stop Starting At Login */
        delete: operations["stop_starting_at_login"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/desktop/command": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Install Shell Command */
        put: operations["install_shell_command"];
        post?: never;
        /** Remove Shell Command */
        delete: operations["remove_shell_command"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find Mcp Servers Of Other Apps */
        get: operations["find_mcp_servers_of_other_apps"];
        put?: never;
        /** Import Mcp Servers */
        post: operations["import_mcp_servers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Mcp Servers */
        get: operations["list_mcp_servers"];
        put?: never;
        /** Add Mcp Server */
        post: operations["add_mcp_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/paste": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Paste Mcp Servers */
        post: operations["paste_mcp_servers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Mcp Server */
        put: operations["change_mcp_server"];
        post?: never;
        /** Remove Mcp Server */
        delete: operations["remove_mcp_server"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/enabled": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Switch Mcp Server */
        put: operations["switch_mcp_server"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve Mcp Server
         * @description Also starts it, as `start` does, since only the user or an allowed call may do that.
         */
        post: operations["approve_mcp_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/inputs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Give Mcp Inputs */
        put: operations["give_mcp_inputs"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Mcp Server
         * @description Waits a while. A server that is still `starting` goes on, and a failure is told by its state.
         */
        post: operations["start_mcp_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Mcp Tools
         * @description As last listed. This starts nothing.
         */
        get: operations["list_mcp_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/tools/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Mcp Tool */
        put: operations["change_mcp_tool"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/accept-read-only": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept Mcp Read Only */
        post: operations["accept_mcp_read_only"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Mcp Log */
        get: operations["get_mcp_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin Mcp Sign In */
        post: operations["begin_mcp_sign_in"];
        /**
         * Sign Out Of Mcp Server
         * @description Also gives up a sign-in that waits.
         */
        delete: operations["sign_out_of_mcp_server"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/mcp/servers/{id}/sign-in/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Finish Mcp Sign In
         * @description Call it again for as long as the answer has a `sign_in_url`.
         */
        post: operations["finish_mcp_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Github
         * @description Asks GitHub nothing. Answers when a device sign-in has ended, or after `wait` seconds.
         */
        get: operations["get_github"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Test Github */
        post: operations["test_github"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Save Github Token
         * @description Keeps it only if GitHub accepts it.
         */
        put: operations["save_github_token"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign Out Of Github
         * @description Forgets the saved token. One in a variable stays.
         */
        post: operations["sign_out_of_github"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github/device": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin Github Sign In */
        post: operations["begin_github_sign_in"];
        /** Cancel Github Sign In */
        delete: operations["cancel_github_sign_in"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/github/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Github Settings */
        put: operations["change_github_settings"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skills": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Skills
         * @description In order of precedence.
         */
        get: operations["list_skills"];
        put?: never;
        /** Create Skill */
        post: operations["create_skill"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skills/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Skill */
        get: operations["get_skill"];
        /** Save Skill */
        put: operations["save_skill"];
        post?: never;
        /** Remove Skill */
        delete: operations["remove_skill"];
        options?: never;
        head?: never;
        /** Switch Skill */
        patch: operations["switch_skill"];
        trace?: never;
    };
    "/api/skills/{name}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Skill File */
        get: operations["get_skill_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-hub": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search Skill Hub */
        get: operations["search_skill_hub"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-offers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fetch Skills
         * @description From a folder, a ZIP file, a git address or `clawhub:NAME`. Nothing is installed yet.
         */
        post: operations["fetch_skills"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-offers/zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send Skills */
        post: operations["send_skills"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-offers/{id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Offered File */
        get: operations["get_offered_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-offers/{id}/install": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Install Skills */
        post: operations["install_skills"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/skill-offers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Discard Skill Offer */
        delete: operations["discard_skill_offer"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Plugins */
        get: operations["list_plugins"];
        put?: never;
        /**
         * Install Plugin
         * @description Agrees to what the preview showed, and turns the plugin on. A Python part needs an administrator.
         */
        post: operations["install_plugin"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Plugin
         * @description Fetches a plugin and says what it holds and asks for. Nothing of it runs.
         */
        post: operations["preview_plugin"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins/preview/zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Plugin Zip
         * @description The same, for a ZIP file that is the request's body.
         */
        post: operations["preview_plugin_zip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins/preview/{package}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Discard Plugin Preview */
        delete: operations["discard_plugin_preview"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Plugin
         * @description With its settings, secrets and storage. A shipped one stays in the list, as if never used.
         */
        delete: operations["remove_plugin"];
        options?: never;
        head?: never;
        /**
         * Change Plugin
         * @description Holds at once, in open frames and in runs.
         */
        patch: operations["change_plugin"];
        trace?: never;
    };
    "/api/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Settings */
        get: operations["get_settings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Settings */
        patch: operations["change_settings"];
        trace?: never;
    };
    "/api/settings/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Settings Versions */
        get: operations["list_settings_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/settings/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Restore Settings */
        post: operations["restore_settings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/settings/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Export Settings */
        post: operations["export_settings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/settings/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Import Settings */
        post: operations["import_settings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Status */
        get: operations["get_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/status/features": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check Features */
        get: operations["check_features"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Log */
        get: operations["get_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/onboarding": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Onboarding
         * @description Whoever has a conversation is past it too.
         */
        get: operations["get_onboarding"];
        /** Finish Onboarding */
        put: operations["finish_onboarding"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Activity
         * @description `withdrawn` is a conversation whose announcement is no longer true.
         */
        Activity: {
            /** Running */
            running: number;
            /** Waiting */
            waiting: number;
            announcement: components["schemas"]["Announcement"] | null;
            /** Withdrawn */
            withdrawn: string | null;
        };
        /** AddressChoice */
        AddressChoice: {
            /** Url */
            url: string;
            /** Region */
            region: ("china" | "international") | null;
            /** Plan */
            plan: boolean;
        };
        /**
         * Announcement
         * @description Worth telling a user who is not looking. It replaces any earlier one of its conversation.
         */
        Announcement: {
            /** Id */
            id: string;
            /** Conversation */
            conversation: string;
            title: components["schemas"]["Words"];
            body: components["schemas"]["Words"];
        };
        /**
         * Answer
         * @description `accept` approves, answers or continues. `text` is the answer to a question, or a denial's note.
         *
         *     `scope` says how long an approval lasts, and `values` fills a question's form.
         */
        Answer: {
            /** Accept */
            accept: boolean;
            /**
             * Scope
             * @default once
             * @enum {string}
             */
            scope?: "once" | "conversation" | "project" | "always";
            /**
             * Text
             * @default
             */
            text?: string;
            /** Values */
            values?: {
                [key: string]: boolean | number | string;
            };
        };
        /** AnswerRequest */
        AnswerRequest: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "answer";
            /** Request */
            request: string;
            answer: components["schemas"]["Answer"];
        };
        /** Approval */
        Approval: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "approval";
            /** Items */
            items: components["schemas"]["ApprovalItem"][];
        };
        /**
         * ApprovalItem
         * @description One tool call, the effects of it that need approval, and why they do.
         *
         *     `by` says who asked for it, unless the model did.
         */
        ApprovalItem: {
            /** Call */
            call: string;
            title: components["schemas"]["Words"];
            /** Effects */
            effects: components["schemas"]["Effect"][];
            reason: components["schemas"]["Words"];
            /**
             * Undoable
             * @default false
             */
            undoable: boolean;
            by: components["schemas"]["Words"] | null;
        };
        /**
         * AssistantMessage
         * @description One reply of the model. `cut` marks one that was interrupted, which is never an answer.
         *
         *     `replay` is the provider's opaque reasoning, which only the same `model` gets back. `estimated` marks
         *     a `usage` that the provider did not report. `context` is the size in tokens of the conversation with this
         *     reply, and `window` the size that the model takes.
         */
        AssistantMessage: {
            /**
             * Type
             * @default assistant_message
             * @constant
             */
            type: "assistant_message";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Model */
            model: string;
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Thinking
             * @default
             */
            thinking: string;
            /** Calls */
            calls: components["schemas"]["ToolCall"][];
            /** @default null */
            usage: components["schemas"]["Usage"] | null;
            /**
             * Cost
             * @default null
             */
            cost: number | null;
            /**
             * Estimated
             * @default false
             */
            estimated: boolean;
            /**
             * Context
             * @default 0
             */
            context: number;
            /**
             * Window
             * @default 0
             */
            window: number;
            /**
             * Cut
             * @default false
             */
            cut: boolean;
            /** @default null */
            replay: components["schemas"]["JsonValue"];
        };
        /**
         * Attachment
         * @description A file kept with the conversation. `file` is its name under the conversation's `files` route.
         *
         *     A folder and an unpacked archive are folders there, with a `listing` for the model.
         */
        Attachment: {
            /** Name */
            name: string;
            /** File */
            file: string;
            /** Media Type */
            media_type: string;
            /**
             * Kind
             * @default file
             * @enum {string}
             */
            kind: "file" | "folder" | "archive";
            /**
             * Size
             * @default 0
             */
            size: number;
            /**
             * Files
             * @default 1
             */
            files: number;
            /**
             * Listing
             * @default
             */
            listing: string;
        };
        /**
         * AuditEntry
         * @description `by` is a user's name, or `mode`, `rule`, `grant` or `built-in`.
         */
        AuditEntry: {
            /** Id */
            id: number;
            /** At */
            at: number;
            /** Conversation */
            conversation: string | null;
            /** Tool */
            tool: string;
            /** Kind */
            kind: string;
            /** Target */
            target: string;
            /**
             * Decision
             * @enum {string}
             */
            decision: "allowed" | "asked" | "denied" | "approved" | "granted" | "revoked" | "changed";
            /** By */
            by: string;
        };
        /**
         * BackendStatus
         * @description `uptime` is in seconds, and absent for a command that found no backend serving.
         */
        BackendStatus: {
            /** Version */
            version: string;
            /** Platform */
            platform: string;
            /** Home */
            home: string;
            /** Uptime */
            uptime: number | null;
            /** Runs */
            runs: components["schemas"]["Conversation"][];
        };
        /**
         * Backup
         * @description `replaced` is what a restore took away: a folder, which has no `size`.
         */
        Backup: {
            /** Name */
            name: string;
            /** Path */
            path: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "backup" | "replaced";
            /** At */
            at: number;
            /** Size */
            size: number | null;
            /** Sealed */
            sealed: boolean;
        };
        /**
         * BackupRequest
         * @description `path` is absolute, on the backend's machine. Without it the file stays in the backups folder.
         */
        BackupRequest: {
            /** Path */
            path?: string | null;
            /** Passphrase */
            passphrase?: string | null;
        };
        /**
         * BrowserDownload
         * @description It has failed if there is a `problem`.
         */
        BrowserDownload: {
            /**
             * Percent
             * @default 0
             */
            percent: number;
            /**
             * Size
             * @default
             */
            size: string;
            problem: components["schemas"]["Words"] | null;
        };
        /** BrowserInstall */
        BrowserInstall: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * BrowserSettings
         * @description `[browser]` in `config.toml`. `program` is the path of the browser to run in place of any other.
         */
        BrowserSettings: {
            /** Program */
            program?: string | null;
        };
        /**
         * BrowserStatus
         * @description Without a `chosen` browser, `problem` says why.
         */
        BrowserStatus: {
            settings: components["schemas"]["BrowserSettings"];
            /** Can Change */
            can_change: boolean;
            chosen: components["schemas"]["FoundBrowser"] | null;
            /** Found */
            found: components["schemas"]["FoundBrowser"][];
            problem: components["schemas"]["Words"] | null;
            download: components["schemas"]["BrowserDownload"] | null;
        };
        /**
         * BudgetLimit
         * @description The next request would pass a budget. Accepting lets this run spend `limit` once more.
         */
        BudgetLimit: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "budget";
            /**
             * Scope
             * @enum {string}
             */
            scope: "run" | "day";
            /**
             * Unit
             * @enum {string}
             */
            unit: "USD" | "CNY" | "tokens";
            /** Spent */
            spent: number;
            /** Limit */
            limit: number;
        };
        /**
         * BudgetSettings
         * @description Costs are recorded in dollars, and `yuan_per_dollar` converts them.
         */
        BudgetSettings: {
            /**
             * Currency
             * @default USD
             * @enum {string}
             */
            currency?: "USD" | "CNY";
            /**
             * Yuan Per Dollar
             * @default 7
             */
            yuan_per_dollar?: number;
            run?: components["schemas"]["Limit"];
            day?: components["schemas"]["Limit"];
        };
        /**
         * Budgets
         * @description `per_dollar` turns a logged cost into `currency`. `offer` holds until it is taken or declined.
         */
        Budgets: {
            /**
             * Currency
             * @enum {string}
             */
            currency: "USD" | "CNY";
            /** Yuan Per Dollar */
            yuan_per_dollar: number;
            /** Per Dollar */
            per_dollar: number;
            run: components["schemas"]["Limit"];
            day: components["schemas"]["Limit"];
            today: components["schemas"]["UsageSums"];
            /** Offer */
            offer: boolean;
            /** Can Change */
            can_change: boolean;
        };
        /**
         * ChangedFile
         * @description A file's net change in a run. `shown` is relative inside the workspace.
         *
         *     `state` says whether the change is in place now, has been undone, or was followed by another change.
         */
        ChangedFile: {
            /** Path */
            path: string;
            /** Shown */
            shown: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "created" | "modified" | "deleted";
            /**
             * Folder
             * @default false
             */
            folder: boolean;
            /**
             * Uncertain
             * @default false
             */
            uncertain: boolean;
            /**
             * Lost
             * @default false
             */
            lost: boolean;
            /**
             * State
             * @default applied
             * @enum {string}
             */
            state: "applied" | "undone" | "conflict";
        };
        /** Check */
        Check: {
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "passed" | "failed" | "skipped";
            problem: components["schemas"]["Words"] | null;
        };
        ClientFrame: components["schemas"]["Subscribe"] | components["schemas"]["Unsubscribe"] | components["schemas"]["Send"] | components["schemas"]["Steer"] | components["schemas"]["Stop"] | components["schemas"]["AnswerRequest"] | components["schemas"]["LiveOpen"] | components["schemas"]["LiveInput"] | components["schemas"]["LiveClose"];
        /**
         * Command
         * @description `exit_code` is set once the command has exited by itself. `confined` if it runs in the sandbox.
         */
        Command: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "command";
            /** Text */
            text: string;
            /** Language */
            language: string;
            /** Exit Code */
            exit_code: number | null;
            /**
             * Confined
             * @default false
             */
            confined: boolean;
        };
        /**
         * Compacted
         * @description Starts a new prefix. The log keeps everything; this changes only what the model is sent.
         *
         *     Turns from before event number `summarised` give way to `summary` and to the user's messages numbered
         *     in `quoted`. Of the other turns, those before number `trimmed` lose their images and bulky outputs,
         *     except the outputs of the calls in `kept`. No output is longer than `clip` tokens, if that is set.
         */
        Compacted: {
            /**
             * Type
             * @default compacted
             * @constant
             */
            type: "compacted";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /**
             * Trimmed
             * @default 0
             */
            trimmed: number;
            /** Kept */
            kept: string[];
            /**
             * Clip
             * @default null
             */
            clip: number | null;
            /**
             * Summarised
             * @default 0
             */
            summarised: number;
            /**
             * Summary
             * @default
             */
            summary: string;
            /** Quoted */
            quoted: number[];
            /**
             * Tokens Before
             * @default 0
             */
            tokens_before: number;
            /**
             * Tokens After
             * @default 0
             */
            tokens_after: number;
            /**
             * Window
             * @default 0
             */
            window: number;
        };
        /**
         * CompactionStarted
         * @description `focus` is what the user asked the summary to keep. Without `window`, it is the main model's.
         */
        CompactionStarted: {
            /**
             * Type
             * @default compaction_started
             * @constant
             */
            type: "compaction_started";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /**
             * Reason
             * @enum {string}
             */
            reason: "size" | "asked" | "overflow";
            /**
             * Focus
             * @default
             */
            focus: string;
            /**
             * Window
             * @default null
             */
            window: number | null;
        };
        /** ContainerSettings */
        ContainerSettings: {
            /**
             * Engine
             * @default auto
             * @enum {string}
             */
            engine?: "auto" | "docker" | "podman";
            /**
             * Image
             * @default python:3.13
             */
            image?: string;
            /**
             * Cpus
             * @default 2
             */
            cpus?: number;
            /**
             * Network
             * @default proxy
             * @enum {string}
             */
            network?: "proxy" | "none";
        };
        /**
         * Conversation
         * @description `interrupted` means that there is work left and no process doing it.
         */
        Conversation: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Workspace */
            workspace: string;
            /**
             * Status
             * @enum {string}
             */
            status: "running" | "waiting" | "interrupted" | "done" | "failed" | "stopped";
            /** Created At */
            created_at: number;
            /** Updated At */
            updated_at: number;
            /** Project */
            project: string | null;
            /**
             * Pinned
             * @default false
             */
            pinned: boolean;
            /**
             * Archived
             * @default false
             */
            archived: boolean;
        };
        /**
         * ConversationChange
         * @description What is left out stays as it is.
         */
        ConversationChange: {
            /** Title */
            title?: string | null;
            /** Pinned */
            pinned?: boolean | null;
            /** Archived */
            archived?: boolean | null;
        };
        /**
         * ConversationChanged
         * @description Sent to all of the owner's sockets when a conversation appears or its status changes.
         */
        ConversationChanged: {
            /**
             * Type
             * @default conversation_changed
             * @constant
             */
            type: "conversation_changed";
            summary: components["schemas"]["Conversation"];
        };
        /** ConversationRemoved */
        ConversationRemoved: {
            /**
             * Type
             * @default conversation_removed
             * @constant
             */
            type: "conversation_removed";
            /** Id */
            id: string;
        };
        /**
         * DataState
         * @description `generation` changes with each restore. `failure` is why the last one was given up.
         */
        DataState: {
            /** Generation */
            generation: string;
            /** Restoring */
            restoring: boolean;
            failure: components["schemas"]["Words"] | null;
            damage: components["schemas"]["Words"] | null;
        };
        /** Decided */
        Decided: {
            title: components["schemas"]["Words"];
            /** Approved */
            approved: boolean;
        };
        /**
         * Deleted
         * @description Stands in the place of an event that the user deleted.
         */
        Deleted: {
            /**
             * Type
             * @default deleted
             * @constant
             */
            type: "deleted";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
        };
        /**
         * Delta
         * @description More of a reply, or of a call's output, that is still being written. Not part of the log.
         *
         *     With `replace`, it stands for everything streamed so far. The next `assistant_message` ends the
         *     text and thinking streams, and a call's `tool_finished` ends its output.
         */
        Delta: {
            /**
             * Type
             * @default delta
             * @constant
             */
            type: "delta";
            /** Conversation */
            conversation: string;
            /**
             * Stream
             * @enum {string}
             */
            stream: "text" | "thinking" | "output";
            /**
             * Call
             * @default null
             */
            call: string | null;
            /** Text */
            text: string;
            /**
             * Replace
             * @default false
             */
            replace: boolean;
        };
        /** DesktopSetup */
        DesktopSetup: {
            /** Starts At Login */
            starts_at_login: boolean;
            command: components["schemas"]["ShellCommand"];
        };
        /**
         * DeviceSignIn
         * @description The user enters `code` at `url`. With a `problem`, it has ended in vain.
         */
        DeviceSignIn: {
            /** Code */
            code: string;
            /** Url */
            url: string;
            problem: components["schemas"]["Words"] | null;
        };
        /**
         * Diff
         * @description `patch` holds unified-diff hunks without file headers; `cut` says that it was shortened.
         */
        Diff: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "diff";
            /** Path */
            path: string;
            /** Patch */
            patch: string;
            /** Added */
            added: number;
            /** Removed */
            removed: number;
            /**
             * Cut
             * @default false
             */
            cut: boolean;
        };
        /**
         * DownloadSettings
         * @description `[downloads]` in `config.toml`. Each address is a mirror that stands in for that site.
         *
         *     Without a `hub`, ModelScope is tried when Hugging Face cannot be reached.
         *     `llama_server` is the path of the program to run in place of any other.
         */
        DownloadSettings: {
            /** Hub */
            hub?: ("huggingface" | "modelscope") | null;
            /** Huggingface */
            huggingface?: string | null;
            /** Modelscope */
            modelscope?: string | null;
            /** Github */
            github?: string | null;
            /** Llama Server */
            llama_server?: string | null;
        };
        /**
         * Effect
         * @description `target` is a resolved absolute path, a command, a host or a tool's name.
         *
         *     `why` is shown with a request for it. Approving a `lasting` one holds at least for the conversation.
         *     A visit is `known` if its address came from the user or from a page, and not from the model.
         *     A private connection is `reading` if it only loads a page, which Plan mode may ask to do.
         */
        Effect: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "read" | "write" | "delete" | "execute" | "unconfined" | "connect" | "connect_private" | "visit" | "interact" | "unprotected" | "push" | "sign_in" | "discard" | "send" | "external" | "external_project" | "tool";
            /** Target */
            target: string;
            /** Preview */
            preview: (components["schemas"]["Diff"] | components["schemas"]["Command"] | components["schemas"]["Letter"]) | null;
            why: components["schemas"]["Words"] | null;
            /**
             * Lasting
             * @default false
             */
            lasting: boolean;
            /**
             * Known
             * @default false
             */
            known: boolean;
            /**
             * Reading
             * @default false
             */
            reading: boolean;
        };
        /**
         * Engine
         * @description One that needs a key uses a `saved` one, or else the one in that `variable`, if any.
         */
        Engine: {
            /**
             * Name
             * @enum {string}
             */
            name: "tavily" | "brave" | "searxng" | "duckduckgo" | "bing" | "yahoo" | "baidu" | "360";
            title: components["schemas"]["Words"];
            /** In Use */
            in_use: boolean;
            /**
             * Saved
             * @default false
             */
            saved: boolean;
            /** Variable */
            variable: string | null;
        };
        /**
         * EngineTest
         * @description How one engine did on a trial search.
         */
        EngineTest: {
            /**
             * Name
             * @enum {string}
             */
            name: "tavily" | "brave" | "searxng" | "duckduckgo" | "bing" | "yahoo" | "baidu" | "360";
            title: components["schemas"]["Words"];
            /** Results */
            results: number;
            /** Seconds */
            seconds: number;
            problem: components["schemas"]["Words"] | null;
        };
        /**
         * Entry
         * @description A header with an empty value keeps the value that it has.
         */
        Entry: {
            /** Id */
            id: string;
            options?: components["schemas"]["ModelOptions"];
        };
        /** EntryRenaming */
        EntryRenaming: {
            /** Path */
            path: string;
            /** To */
            to: string;
        };
        /**
         * EventsDeleted
         * @description Tells those who have already read these events that they are now `deleted`.
         */
        EventsDeleted: {
            /**
             * Type
             * @default events_deleted
             * @constant
             */
            type: "events_deleted";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Numbers */
            numbers: number[];
        };
        /**
         * ExportRequest
         * @description With a `passphrase` the secrets are included, encrypted under it.
         */
        ExportRequest: {
            /** Passphrase */
            passphrase?: string | null;
        };
        /**
         * Failure
         * @description The body of every refusal: one sentence with the cause and the fix.
         */
        Failure: {
            problem: components["schemas"]["Words"];
        };
        /** FeatureHealth */
        FeatureHealth: {
            /** Name */
            name: string;
            /** Detail */
            detail: string;
            problem: components["schemas"]["Words"] | null;
        };
        /**
         * FileChange
         * @description `before` and `after` name versions in the checkpoint store: equal names, equal files; None, no file.
         *
         *     `path` is absolute. `uncertain` means that someone else may have made the change.
         */
        FileChange: {
            /** Path */
            path: string;
            /** Before */
            before: string | null;
            /** After */
            after: string | null;
            /**
             * Folder
             * @default false
             */
            folder: boolean;
            /**
             * Uncertain
             * @default false
             */
            uncertain: boolean;
        };
        /**
         * FileConflict
         * @description The file had changed since. It was left alone, and the other version was put at `kept_as`.
         */
        FileConflict: {
            /** Path */
            path: string;
            /** Kept As */
            kept_as: string | null;
        };
        /**
         * FileFacts
         * @description `stamp` changes whenever the file does. `editable` text is small enough to be read whole.
         */
        FileFacts: {
            /** Path */
            path: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "text" | "markdown" | "html" | "diagram" | "table" | "image" | "pdf" | "audio" | "video" | "other";
            /** Size */
            size: number;
            /** Stamp */
            stamp: string;
            /**
             * Editable
             * @default false
             */
            editable: boolean;
        };
        /**
         * FileRow
         * @description A record of a table, or a line in one cell. The further rows of a long line have no number.
         */
        FileRow: {
            /** Number */
            number: number | null;
            /** Cells */
            cells: string[];
        };
        /**
         * FileRows
         * @description `total` is an estimate unless `counted`. `cut` says that a long cell or a wide record was shortened.
         */
        FileRows: {
            /** Rows */
            rows: components["schemas"]["FileRow"][];
            /** Total */
            total: number;
            /** Counted */
            counted: boolean;
            /** Cut */
            cut: boolean;
        };
        /**
         * FileText
         * @description Every line of `text` ends in a plain newline, whatever the file has. `version` names the bytes.
         */
        FileText: {
            /** Text */
            text: string;
            /** Version */
            version: string;
        };
        /**
         * FilesChanged
         * @description What one step changed. `skipped` are the regenerable folders that it could have written to.
         */
        FilesChanged: {
            /**
             * Type
             * @default files_changed
             * @constant
             */
            type: "files_changed";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Run */
            run: string;
            /** Call */
            call: string;
            /** Changes */
            changes: components["schemas"]["FileChange"][];
            /** Skipped */
            skipped: components["schemas"]["Uncovered"][];
        };
        /** FilesRestored */
        FilesRestored: {
            /**
             * Type
             * @default files_restored
             * @constant
             */
            type: "files_restored";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Run */
            run: string;
            /**
             * Direction
             * @enum {string}
             */
            direction: "undo" | "redo";
            /** Restored */
            restored: string[];
            /** Conflicts */
            conflicts: components["schemas"]["FileConflict"][];
        };
        /** Folder */
        Folder: {
            /** Path */
            path: string;
            /** Parent */
            parent: string | null;
            /** Folders */
            folders: string[];
        };
        /** FolderFile */
        FolderFile: {
            /** Path */
            path: string;
            /** Size */
            size: number;
        };
        /**
         * FolderListing
         * @description Names in natural order. `links` are those among them that are links, and `more` were left out.
         *
         *     `stamp` changes with the names. `trash` says whether the system has one for what is deleted.
         */
        FolderListing: {
            /** Folders */
            folders: string[];
            /** Files */
            files: string[];
            /** Links */
            links: string[];
            /** More */
            more: number;
            /** Stamp */
            stamp: string;
            /** Trash */
            trash: boolean;
        };
        /**
         * ForkRequest
         * @description Without `message`, the whole conversation.
         */
        ForkRequest: {
            /** Message */
            message?: number | null;
        };
        /** FormField */
        FormField: {
            /** Name */
            name: string;
            /**
             * Label
             * @default
             */
            label: string;
            /**
             * Type
             * @default text
             * @enum {string}
             */
            type: "text" | "number" | "boolean";
            /** Choices */
            choices: string[];
        };
        /**
         * Found
         * @description A key in `variable`, or else a server that answers. The first of `models` is the one to begin with.
         */
        Found: {
            /** Provider */
            provider: string;
            /** Name */
            name: string;
            /** Base Url */
            base_url: string;
            /** Variable */
            variable: string | null;
            /** Models */
            models: string[];
        };
        /** FoundBrowser */
        FoundBrowser: {
            /** Name */
            name: string;
            /** Path */
            path: string;
            /**
             * Source
             * @enum {string}
             */
            source: "setting" | "installed" | "bundled" | "downloaded";
        };
        /** FoundFile */
        FoundFile: {
            /** Path */
            path: string;
            /** Folder */
            folder: boolean;
        };
        /** FrameAddress */
        FrameAddress: {
            /** Url */
            url: string;
        };
        /**
         * FromCaller
         * @description `environment` is the caller's variables, as for a run.
         */
        FromCaller: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /** GeneralSettings */
        GeneralSettings: {
            /**
             * Mode
             * @enum {string}
             */
            mode: "plan" | "ask" | "execute" | "auto";
            /** Max Steps */
            max_steps: number;
            /** Titles */
            titles: boolean;
            /** Second Opinion */
            second_opinion: boolean;
            /** Discard Images */
            discard_images: boolean;
        };
        /**
         * GitChange
         * @description `source` is the earlier name of a renamed file.
         */
        GitChange: {
            /** Path */
            path: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "added" | "modified" | "deleted" | "renamed" | "untracked" | "conflict";
            /** Source */
            source: string | null;
        };
        /**
         * GitHubCall
         * @description `environment` stands in for the backend's own variables, and is never stored.
         */
        GitHubCall: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * GitHubSettings
         * @description `[github]` in `config.toml`. `client_id` is that of an OAuth app with the device flow switched on.
         */
        GitHubSettings: {
            /**
             * Url
             * @default https://github.com
             */
            url?: string;
            /** Client Id */
            client_id?: string | null;
        };
        /**
         * GitHubStanding
         * @description An app's token has no `login`, and a server without throttling no `limits`.
         */
        GitHubStanding: {
            /** Url */
            url: string;
            /** Saved */
            saved: boolean;
            /** Variable */
            variable: string | null;
            /** Login */
            login: string | null;
            /** Limits */
            limits: components["schemas"]["RateLimit"][];
        };
        /**
         * GitHubState
         * @description The token in use is a `saved` one, or else the one in that `variable`, if any.
         */
        GitHubState: {
            settings: components["schemas"]["GitHubSettings"];
            /** Can Change */
            can_change: boolean;
            /** Saved */
            saved: boolean;
            /** Variable */
            variable: string | null;
            device: components["schemas"]["DeviceSignIn"] | null;
        };
        /** GitHubToken */
        GitHubToken: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
            /** Token */
            token: string;
        };
        /** GitMessage */
        GitMessage: {
            /** Message */
            message: string;
        };
        /**
         * GitPaths
         * @description None stands for every changed file.
         */
        GitPaths: {
            /** Paths */
            paths?: string[] | null;
        };
        /**
         * GitPushRequest
         * @description What was on screen. If it is no longer so, nothing is pushed.
         */
        GitPushRequest: {
            /** Head */
            head: string;
            /** Address */
            address: string;
            /** Branch */
            branch: string;
        };
        /**
         * GitPushTarget
         * @description `address` is without its user and password. `commits` are those not known to be there.
         */
        GitPushTarget: {
            /** Remote */
            remote: string;
            /** Address */
            address: string;
            /** Branch */
            branch: string;
            /** Commits */
            commits: number;
            /** Is New */
            is_new: boolean;
        };
        /**
         * GitStatus
         * @description `branch` is None for a detached HEAD, and `head` before the first commit. The counts are whole.
         */
        GitStatus: {
            /** Top */
            top: string;
            /** Branch */
            branch: string | null;
            /** Head */
            head: string | null;
            /** Behind */
            behind: number;
            /** Merging */
            merging: boolean;
            /** Staged */
            staged: components["schemas"]["GitChange"][];
            /** Unstaged */
            unstaged: components["schemas"]["GitChange"][];
            /** Staged Count */
            staged_count: number;
            /** Unstaged Count */
            unstaged_count: number;
            push: components["schemas"]["GitPushTarget"] | null;
        };
        /**
         * Goal
         * @description In place of the one before. `round` counts the judge's verdicts, and `reason` is its last.
         */
        Goal: {
            /**
             * Type
             * @default goal
             * @constant
             */
            type: "goal";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Text */
            text: string;
            /**
             * Status
             * @default active
             * @enum {string}
             */
            status: "active" | "met" | "dropped" | "unmet";
            /**
             * Round
             * @default 0
             */
            round: number;
            /**
             * Rounds
             * @default 20
             */
            rounds: number;
            /**
             * Reason
             * @default
             */
            reason: string;
            /**
             * Confidence
             * @default null
             */
            confidence: number | null;
        };
        /**
         * Grant
         * @description A path grant covers what is under it, and `write` includes reading and deleting.
         *
         *     A project is trusted by an `unconfined` grant with the target `*`.
         */
        Grant: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "read" | "write" | "delete" | "execute" | "unconfined" | "connect" | "connect_private" | "visit" | "interact" | "unprotected" | "push" | "sign_in" | "discard" | "send" | "external" | "external_project" | "tool";
            /** Target */
            target: string;
            /**
             * Scope
             * @enum {string}
             */
            scope: "conversation" | "project" | "always";
            /** Conversation */
            conversation: string | null;
            /** Workspace */
            workspace: string | null;
            /** Created At */
            created_at: number;
        };
        /**
         * GrantRequest
         * @description `conversation` or `workspace` is needed, as the scope demands.
         */
        GrantRequest: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "read" | "write" | "delete" | "execute" | "unconfined" | "connect" | "connect_private" | "visit" | "interact" | "unprotected" | "push" | "sign_in" | "discard" | "send" | "external" | "external_project" | "tool";
            /** Target */
            target: string;
            /**
             * Scope
             * @enum {string}
             */
            scope: "conversation" | "project" | "always";
            /** Conversation */
            conversation?: string | null;
            /** Workspace */
            workspace?: string | null;
        };
        /**
         * HostContacted
         * @description A call's first connection to a host, or the refusal of it.
         */
        HostContacted: {
            /**
             * Type
             * @default host_contacted
             * @constant
             */
            type: "host_contacted";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Call */
            call: string;
            /** Host */
            host: string;
            /** Allowed */
            allowed: boolean;
        };
        /** HubSkill */
        HubSkill: {
            /** Source */
            source: string;
            /** Title */
            title: string;
            /** Summary */
            summary: string;
        };
        /**
         * ImagesDiscarded
         * @description The images attached so far are no longer sent to the model, and these `files` are then deleted.
         */
        ImagesDiscarded: {
            /**
             * Type
             * @default images_discarded
             * @constant
             */
            type: "images_discarded";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Files */
            files: string[];
        };
        /**
         * ImportPreview
         * @description `secrets` names those that would be stored. If `locked`, the file has some and no passphrase came.
         */
        ImportPreview: {
            /** Changes */
            changes: components["schemas"]["SettingChange"][];
            /** Secrets */
            secrets: string[];
            /** Locked */
            locked: boolean;
            /** Digest */
            digest: string;
        };
        /**
         * ImportRequest
         * @description Without `confirm` nothing changes. With the `digest` of a preview, exactly what that showed does.
         */
        ImportRequest: {
            /** Text */
            text: string;
            /**
             * How
             * @default merge
             * @enum {string}
             */
            how?: "merge" | "replace";
            /** Passphrase */
            passphrase?: string | null;
            /** Confirm */
            confirm?: string | null;
        };
        /**
         * JobsWatched
         * @description A background job is running, so what changes from here to the next step goes on record too.
         */
        JobsWatched: {
            /**
             * Type
             * @default jobs_watched
             * @constant
             */
            type: "jobs_watched";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Run */
            run: string;
        };
        JsonValue: unknown;
        /**
         * KnownModel
         * @description None is not known.
         */
        KnownModel: {
            /** Id */
            id: string;
            /** Window */
            window: number | null;
            /** Max Output */
            max_output: number | null;
            /** Vision */
            vision: boolean | null;
            price: components["schemas"]["Price"] | null;
        };
        /**
         * LaterChanges
         * @description The file changes since some event that are not undone. `expired` if some no longer can be.
         */
        LaterChanges: {
            /** Files */
            files: components["schemas"]["ChangedFile"][];
            /**
             * Expired
             * @default false
             */
            expired: boolean;
            /**
             * Head Moved
             * @default false
             */
            head_moved: boolean;
        };
        /**
         * Letter
         * @description Exactly what would be handed to someone else: named values, then a text.
         */
        Letter: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "letter";
            /** Lines */
            lines: components["schemas"]["Line"][];
            /**
             * Text
             * @default
             */
            text: string;
        };
        /**
         * LibraryModel
         * @description `model` is the PROVIDER/MODEL behind the id. The values of headers are left empty.
         */
        LibraryModel: {
            /** Id */
            id: string;
            /** Window */
            window: number | null;
            /** Max Output */
            max_output: number | null;
            /** Vision */
            vision: boolean | null;
            price: components["schemas"]["Price"] | null;
            /** Model */
            model: string;
            options: components["schemas"]["ModelOptions"];
            /** Removable */
            removable: boolean;
            problem: components["schemas"]["Words"] | null;
        };
        /**
         * Limit
         * @description `money`, in the budget's currency, bounds the priced models, and `tokens` the unpriced ones.
         */
        Limit: {
            /** Money */
            money?: number | null;
            /** Tokens */
            tokens?: number | null;
        };
        /** Line */
        Line: {
            label: components["schemas"]["Words"];
            /** Value */
            value: string;
        };
        /** LiveClose */
        LiveClose: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "live_close";
            /** Key */
            key: string;
        };
        /** LiveData */
        LiveData: {
            /**
             * Type
             * @default live_data
             * @constant
             */
            type: "live_data";
            /** Key */
            key: string;
            data: components["schemas"]["JsonValue"];
        };
        /** LiveEnded */
        LiveEnded: {
            /**
             * Type
             * @default live_ended
             * @constant
             */
            type: "live_ended";
            /** Key */
            key: string;
            /** @default null */
            problem: components["schemas"]["Words"] | null;
        };
        /** LiveInput */
        LiveInput: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "live_input";
            /** Key */
            key: string;
            data: components["schemas"]["JsonValue"];
        };
        /**
         * LiveOpen
         * @description Start a live view. Its frames carry `key`. The `live_` commands get no reply.
         */
        LiveOpen: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "live_open";
            /** Key */
            key: string;
            /** View */
            view: string;
            /** Parameters */
            parameters?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /**
         * LocalModel
         * @description `size` is in bytes, and for a model on offer approximate. `kept` is what a paused download has.
         *
         *     `tools` says whether its chat template has a place for them. `problem` is why the last pull failed.
         */
        LocalModel: {
            /** Name */
            name: string;
            /**
             * State
             * @enum {string}
             */
            state: "offered" | "pulling" | "paused" | "ready";
            /**
             * Source
             * @default
             */
            source: string;
            about: components["schemas"]["Words"] | null;
            /**
             * Recommended
             * @default false
             */
            recommended: boolean;
            /**
             * Size
             * @default 0
             */
            size: number;
            /**
             * Kept
             * @default 0
             */
            kept: number;
            /** Window */
            window: number | null;
            /** Tools */
            tools: boolean | null;
            /**
             * Running
             * @default false
             */
            running: boolean;
            progress: components["schemas"]["PullProgress"] | null;
            problem: components["schemas"]["Words"] | null;
        };
        /**
         * LocalModels
         * @description The `source` of `program`, which is llama.cpp, is the path of its `llama-server`.
         */
        LocalModels: {
            /** Models */
            models: components["schemas"]["LocalModel"][];
            program: components["schemas"]["LocalModel"];
        };
        /**
         * LocalServer
         * @description A server that a command started in the workspace's private network, and where the user opens it.
         */
        LocalServer: {
            /** Port */
            port: number;
            /** Url */
            url: string;
        };
        LogEvent: components["schemas"]["Prefix"] | components["schemas"]["RunStarted"] | components["schemas"]["RunResumed"] | components["schemas"]["ModeChanged"] | components["schemas"]["RunEnded"] | components["schemas"]["Titled"] | components["schemas"]["Notice"] | components["schemas"]["ModelDelayed"] | components["schemas"]["ModelUsed"] | components["schemas"]["Note"] | components["schemas"]["MessageQueued"] | components["schemas"]["MessageWithdrawn"] | components["schemas"]["UserMessage"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolRequested"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["RequestOpened"] | components["schemas"]["RequestAnswered"] | components["schemas"]["Nudge"] | components["schemas"]["CompactionStarted"] | components["schemas"]["Compacted"] | components["schemas"]["Rewound"] | components["schemas"]["Deleted"] | components["schemas"]["EventsDeleted"] | components["schemas"]["FilesChanged"] | components["schemas"]["JobsWatched"] | components["schemas"]["FilesRestored"] | components["schemas"]["HostContacted"] | components["schemas"]["SourceRead"] | components["schemas"]["Receipt"] | components["schemas"]["TodoList"] | components["schemas"]["Goal"] | components["schemas"]["TabChanged"] | components["schemas"]["ImagesDiscarded"] | components["schemas"]["PluginCard"];
        /** LogPage */
        LogPage: {
            /** Records */
            records: components["schemas"]["LogRecord"][];
            /** Cursor */
            cursor: string;
        };
        /** LogRecord */
        LogRecord: {
            /** At */
            at: number;
            /**
             * Level
             * @enum {string}
             */
            level: "info" | "warning" | "error";
            /** Conversation */
            conversation: string | null;
            /** Source */
            source: string;
            /** Message */
            message: string;
        };
        /** McpApproval */
        McpApproval: {
            /** Digest */
            digest: string;
        };
        /**
         * McpDefinition
         * @description A `command` or a `url`. Without a `transport`, a URL is tried as Streamable HTTP and then as SSE.
         *
         *     What looks secret is moved to the vault, and comes back as `${input:NAME}`. Sending that keeps it.
         */
        McpDefinition: {
            /**
             * Command
             * @default
             */
            command?: string;
            /** Args */
            args?: string[];
            /** Env */
            env?: {
                [key: string]: string;
            };
            /**
             * Env File
             * @default
             */
            env_file?: string;
            /**
             * Cwd
             * @default
             */
            cwd?: string;
            /**
             * Url
             * @default
             */
            url?: string;
            /** Transport */
            transport?: ("http" | "sse") | null;
            /** Headers */
            headers?: {
                [key: string]: string;
            };
            oauth?: components["schemas"]["McpOAuth"] | null;
        };
        /** McpDraft */
        McpDraft: {
            /** Name */
            name: string;
            definition: components["schemas"]["McpDefinition"];
        };
        /**
         * McpFault
         * @description A file, or one entry in it, that cannot be used.
         */
        McpFault: {
            /** File */
            file: string;
            problem: components["schemas"]["Words"];
        };
        /** McpFindings */
        McpFindings: {
            /** Found */
            found: components["schemas"]["McpFound"][];
            /** Faults */
            faults: components["schemas"]["McpFault"][];
        };
        /**
         * McpFound
         * @description `key` chooses it. `new_name` is its name here, and `present` says that the user has it already.
         *
         *     `folder` is set if its app uses it in one project only. The definition's secrets are hidden.
         */
        McpFound: {
            /** Key */
            key: string;
            /** Name */
            name: string;
            /** New Name */
            new_name: string;
            /** Apps */
            apps: ("claude-desktop" | "claude-code" | "cursor" | "vscode")[];
            /** File */
            file: string;
            /** Folder */
            folder: string;
            definition: components["schemas"]["McpDefinition"];
            /** Disabled */
            disabled: boolean;
            /** Present */
            present: boolean;
        };
        /** McpImport */
        McpImport: {
            /** Keys */
            keys: string[];
        };
        /**
         * McpInputs
         * @description Values for `${input:NAME}`, which go to the vault.
         */
        McpInputs: {
            /** Values */
            values: {
                [key: string]: string;
            };
        };
        /** McpLog */
        McpLog: {
            /** Lines */
            lines: string[];
        };
        /**
         * McpOAuth
         * @description Only for a service at which Deskhand cannot register itself.
         *
         *     With a `grant`, the client signs in by itself, by its secret or by its `private_key` in PEM form.
         */
        McpOAuth: {
            /**
             * Client Id
             * @default
             */
            client_id?: string;
            /**
             * Client Secret
             * @default
             */
            client_secret?: string;
            /**
             * Client Metadata Url
             * @default
             */
            client_metadata_url?: string;
            /**
             * Callback Port
             * @default 0
             */
            callback_port?: number;
            /** Scopes */
            scopes?: string[];
            /** Grant */
            grant?: "client_credentials" | null;
            /**
             * Private Key
             * @default
             */
            private_key?: string;
            /**
             * Signing Algorithm
             * @default
             */
            signing_algorithm?: string;
        };
        /**
         * McpOverview
         * @description Also what the live view `mcp` sends, at first and after each change. `file` is the user's own.
         */
        McpOverview: {
            /** Servers */
            servers: components["schemas"]["McpServer"][];
            /** Faults */
            faults: components["schemas"]["McpFault"][];
            /** File */
            file: string;
            /** Administrator */
            administrator: boolean;
        };
        /**
         * McpPaste
         * @description `text` is a `mcpServers` or `servers` block, or its inside. `replace` overwrites namesakes.
         */
        McpPaste: {
            /** Text */
            text: string;
            /**
             * Replace
             * @default false
             */
            replace?: boolean;
        };
        /**
         * McpServer
         * @description `id` goes in routes, with `?workspace=` for a workspace's server. Its tools start with `prefix__`.
         *
         *     `digest` stands for the definition, and approves it. `missing` names the inputs that have no value yet.
         *     `replaced` says that the workspace's server of this name is used here instead. `tools` is None until the
         *     server has run once, and `suggested` counts the read-only claims that are not accepted. `revision`
         *     changes with the tools, their settings and the log. `sign_in_url` is set while a sign-in waits.
         */
        McpServer: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Prefix */
            prefix: string;
            /** Title */
            title: string;
            /**
             * Source
             * @enum {string}
             */
            source: "user" | "workspace";
            /** File */
            file: string;
            definition: components["schemas"]["McpDefinition"];
            /** Digest */
            digest: string;
            /** Enabled */
            enabled: boolean;
            /** Replaced */
            replaced: boolean;
            /**
             * State
             * @enum {string}
             */
            state: "off" | "needs_approval" | "needs_input" | "needs_sign_in" | "idle" | "starting" | "running" | "failed";
            problem: components["schemas"]["Words"] | null;
            /** Missing */
            missing: string[];
            /** Signed In */
            signed_in: boolean;
            /** Sign In Url */
            sign_in_url: string | null;
            /** Tools */
            tools: number | null;
            /** Suggested */
            suggested: number;
            /** Prompts */
            prompts: string[];
            /** Revision */
            revision: string;
        };
        /** McpSignIn */
        McpSignIn: {
            /** Url */
            url: string;
        };
        /**
         * McpSignInEnd
         * @description `address` is where a browser on another computer ended up. Without it, this waits a while.
         */
        McpSignInEnd: {
            /**
             * Address
             * @default
             */
            address?: string;
        };
        /** McpSwitch */
        McpSwitch: {
            /** Enabled */
            enabled: boolean;
        };
        /**
         * McpTool
         * @description `name` is what the model calls. `read_only` is the server's claim, and `accepted` the user's word.
         */
        McpTool: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /**
             * Setting
             * @enum {string}
             */
            setting: "automatic" | "ask" | "off";
            /** Read Only */
            read_only: boolean;
            /** Accepted */
            accepted: boolean;
        };
        /** McpToolChange */
        McpToolChange: {
            /**
             * Setting
             * @enum {string}
             */
            setting: "automatic" | "ask" | "off";
        };
        /**
         * MentionedFile
         * @description `written` is the end of the text that names the file: Chinese puts no space before a name.
         */
        MentionedFile: {
            /** Written */
            written: string;
            /** Path */
            path: string;
        };
        /** Mentions */
        Mentions: {
            /** Texts */
            texts: string[];
        };
        /**
         * MessageQueued
         * @description A message typed during a run. A `user_message` that names its number hands it to the model.
         *
         *     That happens at the next step or, for `later`, once the run is done.
         */
        MessageQueued: {
            /**
             * Type
             * @default message_queued
             * @constant
             */
            type: "message_queued";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Text */
            text: string;
            /**
             * Note
             * @default
             */
            note: string;
            /**
             * Later
             * @default false
             */
            later: boolean;
        };
        /** MessageWithdrawn */
        MessageWithdrawn: {
            /**
             * Type
             * @default message_withdrawn
             * @constant
             */
            type: "message_withdrawn";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Queued */
            queued: number;
        };
        /**
         * ModeChanged
         * @description The mode of the run that is under way.
         */
        ModeChanged: {
            /**
             * Type
             * @default mode_changed
             * @constant
             */
            type: "mode_changed";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /**
             * Mode
             * @enum {string}
             */
            mode: "plan" | "ask" | "execute" | "auto";
        };
        /** ModeChoice */
        ModeChoice: {
            /**
             * Mode
             * @enum {string}
             */
            mode: "plan" | "ask" | "execute" | "auto";
        };
        /**
         * ModelChoice
         * @description A model to test or to save. Without `model`, one of the provider's is picked.
         */
        ModelChoice: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
            /** Provider */
            provider: string;
            /** Base Url */
            base_url?: string | null;
            /** Format */
            format?: ("chat" | "responses" | "anthropic" | "ollama") | null;
            /** Key */
            key?: string | null;
            /** Requests Per Minute */
            requests_per_minute?: number | null;
            /**
             * Model
             * @default
             */
            model?: string;
        };
        /**
         * ModelDelayed
         * @description `reason` says what is being waited for. In `seconds`, `next` is asked: `model` again, or a fallback.
         */
        ModelDelayed: {
            /**
             * Type
             * @default model_delayed
             * @constant
             */
            type: "model_delayed";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Model */
            model: string;
            reason: components["schemas"]["Words"];
            /** Seconds */
            seconds: number;
            /** Next */
            next: string;
        };
        /**
         * ModelLibrary
         * @description `overriding` is the model in DESKHAND_MODEL, which takes the place of the main one.
         */
        ModelLibrary: {
            roles: components["schemas"]["Roles"];
            /** Overriding */
            overriding: string | null;
            /** Models */
            models: components["schemas"]["LibraryModel"][];
        };
        /**
         * ModelOptions
         * @description An entry of the library. Without `model`, the entry's id is the PROVIDER/MODEL that it is for.
         *
         *     What is left out is not sent, or comes from the catalog. `timeout` is the longest silence in seconds.
         *     `addresses` are IP addresses to use when the provider's name does not resolve. A header with an
         *     empty value has its value in the vault.
         */
        ModelOptions: {
            /** Model */
            model?: string | null;
            /** Reasoning */
            reasoning?: ("none" | "low" | "medium" | "high" | "max") | null;
            /** Temperature */
            temperature?: number | null;
            /** Max Output */
            max_output?: number | null;
            /** Timeout */
            timeout?: number | null;
            /** Retries */
            retries?: number | null;
            /** Headers */
            headers?: {
                [key: string]: string;
            };
            /** Addresses */
            addresses?: string[];
            /** Context Window */
            context_window?: number | null;
            /** Vision */
            vision?: boolean | null;
            price?: components["schemas"]["Price"] | null;
        };
        /**
         * ModelUsed
         * @description A request that was paid for and left no reply in the conversation.
         */
        ModelUsed: {
            /**
             * Type
             * @default model_used
             * @constant
             */
            type: "model_used";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Model */
            model: string;
            /**
             * Purpose
             * @enum {string}
             */
            purpose: "step" | "title" | "summary" | "decision" | "draft" | "plugin";
            usage: components["schemas"]["Usage"];
            /** Cost */
            cost: number | null;
        };
        /** NewEntry */
        NewEntry: {
            /** Path */
            path: string;
            /**
             * Folder
             * @default false
             */
            folder?: boolean;
        };
        /** NewSkill */
        NewSkill: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /**
             * Triggers
             * @default
             */
            triggers?: string;
            /** Instructions */
            instructions: string;
        };
        /**
         * NewUpload
         * @description A file of `size` bytes, or a folder of `files`. `beside` names the message's other uploads.
         */
        NewUpload: {
            /** Name */
            name: string;
            /**
             * Size
             * @default 0
             */
            size?: number;
            /** Files */
            files?: components["schemas"]["FolderFile"][] | null;
            /** Beside */
            beside?: string[];
        };
        /**
         * Note
         * @description Context for the model, such as the date or AGENTS.md. It supersedes the last note on its topic.
         *
         *     Only a `lasting` one outlives a summary of the turns around it.
         */
        Note: {
            /**
             * Type
             * @default note
             * @constant
             */
            type: "note";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Topic */
            topic: string;
            /** Text */
            text: string;
            /**
             * Lasting
             * @default true
             */
            lasting: boolean;
        };
        /**
         * Notice
         * @description Something that the user should know, and the model need not.
         */
        Notice: {
            /**
             * Type
             * @default notice
             * @constant
             */
            type: "notice";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            text: components["schemas"]["Words"];
        };
        /**
         * Nudge
         * @description Deskhand takes the user's turn, so that the model goes on. `why` is what the user is shown.
         */
        Nudge: {
            /**
             * Type
             * @default nudge
             * @constant
             */
            type: "nudge";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Text */
            text: string;
            why: components["schemas"]["Words"];
        };
        /**
         * OfferedSkill
         * @description The paths of `files` start at the source's top. It `replaces` one of the user's own.
         */
        OfferedSkill: {
            /** Name */
            name: string;
            description: components["schemas"]["Words"];
            fault: components["schemas"]["Words"] | null;
            /** Replaces */
            replaces: boolean;
            /** Files */
            files: components["schemas"]["SkillFile"][];
        };
        /**
         * Omitted
         * @description Stands for the `steps` that a tail leaves out from event `number` on.
         */
        Omitted: {
            /**
             * Type
             * @default omitted
             * @constant
             */
            type: "omitted";
            /** Number */
            number: number;
            /** Steps */
            steps: number;
        };
        /** Onboarding */
        Onboarding: {
            /** Done */
            done: boolean;
        };
        /** PendingRequest */
        PendingRequest: {
            /** Id */
            id: string;
            /** Conversation */
            conversation: string;
            /** Number */
            number: number;
            /** At */
            at: number;
            /** Request */
            request: components["schemas"]["Approval"] | components["schemas"]["Question"] | components["schemas"]["StepLimit"] | components["schemas"]["BudgetLimit"];
            /** Held */
            held: boolean;
        };
        /**
         * PluginCard
         * @description A card in the transcript, which the plugin's page draws from `data`.
         */
        PluginCard: {
            /**
             * Type
             * @default plugin_card
             * @constant
             */
            type: "plugin_card";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Plugin */
            plugin: string;
            /** @default null */
            data: components["schemas"]["JsonValue"];
        };
        /**
         * PluginChange
         * @description A shipped plugin is turned on with the `permissions` that the user was shown. Null resets a setting.
         */
        PluginChange: {
            /** Enabled */
            enabled?: boolean | null;
            /** Permissions */
            permissions?: string[];
            /** Settings */
            settings?: {
                [key: string]: boolean | number | string | null;
            };
        };
        /** PluginFile */
        PluginFile: {
            /** Path */
            path: string;
            /** Size */
            size: number;
        };
        /**
         * PluginInfo
         * @description In `review` it has changed since it was approved, and does not run. `problem` says how.
         *
         *     One that is `on` has a `problem` if a hook has failed. A `linked` one runs from its author's folder.
         */
        PluginInfo: {
            /** Id */
            id: string;
            name: components["schemas"]["Words"];
            /**
             * Version
             * @default
             */
            version: string;
            description: components["schemas"]["Words"] | null;
            /** Surfaces */
            surfaces: ("tab" | "card" | "composer")[];
            /** Permissions */
            permissions: components["schemas"]["PluginPermission"][];
            /**
             * Python
             * @default false
             */
            python: boolean;
            /**
             * State
             * @enum {string}
             */
            state: "on" | "off" | "review" | "broken";
            /** Enabled */
            enabled: boolean;
            problem: components["schemas"]["Words"] | null;
            /**
             * Origin
             * @enum {string}
             */
            origin: "shipped" | "installed" | "linked";
            /** Folder */
            folder: string;
            /** Settings */
            settings: components["schemas"]["PluginSetting"][];
        };
        /**
         * PluginInstall
         * @description Of the preview that the user agreed to. With `link`, it runs from that folder instead of a copy.
         */
        PluginInstall: {
            /** Package */
            package: string;
            /** Digest */
            digest: string;
            /** Link */
            link?: string | null;
        };
        /**
         * PluginPermission
         * @description `new` unless the user has agreed to it before.
         */
        PluginPermission: {
            /** Name */
            name: string;
            text: components["schemas"]["Words"];
            /** New */
            new: boolean;
        };
        /**
         * PluginPreview
         * @description `replaces` is the version that is installed under this id.
         */
        PluginPreview: {
            /** Id */
            id: string;
            name: components["schemas"]["Words"];
            /**
             * Version
             * @default
             */
            version: string;
            description: components["schemas"]["Words"] | null;
            /** Surfaces */
            surfaces: ("tab" | "card" | "composer")[];
            /** Permissions */
            permissions: components["schemas"]["PluginPermission"][];
            /**
             * Python
             * @default false
             */
            python: boolean;
            /** Package */
            package: string;
            /** Digest */
            digest: string;
            /** Files */
            files: components["schemas"]["PluginFile"][];
            /** Replaces */
            replaces: string | null;
        };
        /**
         * PluginSetting
         * @description A secret has no `value`, only `is_set`.
         */
        PluginSetting: {
            /** Name */
            name: string;
            /**
             * Type
             * @enum {string}
             */
            type: "string" | "number" | "integer" | "boolean";
            title: components["schemas"]["Words"];
            description: components["schemas"]["Words"] | null;
            /** Choices */
            choices: string[];
            /** Minimum */
            minimum: number | null;
            /** Maximum */
            maximum: number | null;
            /** Secret */
            secret: boolean;
            /** Value */
            value: boolean | number | string | null;
            /** Is Set */
            is_set: boolean;
        };
        /**
         * PluginSource
         * @description The full path of a folder or ZIP file, a ZIP file's address, or a git address.
         */
        PluginSource: {
            /** Source */
            source: string;
        };
        /**
         * Prefix
         * @description The system prompt and tool list that every later request starts with.
         */
        Prefix: {
            /**
             * Type
             * @default prefix
             * @constant
             */
            type: "prefix";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** System */
            system: string;
            /** Tools */
            tools: components["schemas"]["ToolSpec"][];
        };
        /**
         * Price
         * @description Per million tokens. Cached input costs as much as other input unless `cached` is given.
         */
        Price: {
            /** Input */
            input: number;
            /** Output */
            output: number;
            /** Cached */
            cached?: number | null;
            /**
             * Currency
             * @default USD
             * @enum {string}
             */
            currency?: "USD" | "CNY";
        };
        /**
         * Project
         * @description `missing` means that its folder is gone.
         */
        Project: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Folder */
            folder: string;
            /** Instructions */
            instructions: string;
            /** Model */
            model: string | null;
            /** Mode */
            mode: ("plan" | "ask" | "execute" | "auto") | null;
            /**
             * Missing
             * @default false
             */
            missing: boolean;
        };
        /**
         * ProjectRequest
         * @description Without a `name`, it is named after its folder.
         */
        ProjectRequest: {
            /** Folder */
            folder: string;
            /**
             * Name
             * @default
             */
            name?: string;
            /**
             * Instructions
             * @default
             */
            instructions?: string;
            /** Model */
            model?: string | null;
            /** Mode */
            mode?: ("plan" | "ask" | "execute" | "auto") | null;
        };
        /**
         * ProviderChoice
         * @description What is left out keeps its saved or built-in value. 0 `requests_per_minute` is no limit.
         */
        ProviderChoice: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
            /** Provider */
            provider: string;
            /** Base Url */
            base_url?: string | null;
            /** Format */
            format?: ("chat" | "responses" | "anthropic" | "ollama") | null;
            /** Key */
            key?: string | null;
            /** Requests Per Minute */
            requests_per_minute?: number | null;
        };
        /**
         * ProviderInfo
         * @description `key` says where the key comes from. The key itself never leaves the backend.
         *
         *     `addresses` are a preset's own, and `suggested` a model to begin with.
         */
        ProviderInfo: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "hosted" | "server" | "custom";
            /** Base Url */
            base_url: string;
            /**
             * Format
             * @enum {string}
             */
            format: "chat" | "responses" | "anthropic" | "ollama";
            /**
             * Key
             * @enum {string}
             */
            key: "environment" | "stored" | "none";
            /** Key Variable */
            key_variable: string | null;
            /** Requests Per Minute */
            requests_per_minute: number | null;
            /** Addresses */
            addresses: components["schemas"]["AddressChoice"][];
            /** Suggested */
            suggested: string | null;
            /** In Use */
            in_use: boolean;
        };
        /**
         * PullProgress
         * @description `subject` is the model's name or `llama.cpp`. `total` is 0 while it is not known.
         */
        PullProgress: {
            /** Subject */
            subject: string;
            /**
             * Stage
             * @enum {string}
             */
            stage: "finding" | "downloading" | "copying" | "checking" | "unpacking" | "waiting";
            /** Host */
            host: string;
            /** Done */
            done: number;
            /** Total */
            total: number;
        };
        /**
         * PullRequest
         * @description `name` is a model on offer, OWNER/REPO/FILE.gguf or `llama.cpp`; by default the recommended model.
         *
         *     `file` is a path on the backend's computer, to copy in place of the download.
         *     `environment` stands in for the backend's own variables, and is never stored.
         */
        PullRequest: {
            /**
             * Name
             * @default
             */
            name?: string;
            /**
             * File
             * @default
             */
            file?: string;
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * Question
         * @description Free text is always a valid answer; `choices` and `fields` make answering quicker.
         */
        Question: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "question";
            /** Call */
            call: string;
            /** Question */
            question: string;
            /** Choices */
            choices: string[];
            /** Fields */
            fields: components["schemas"]["FormField"][];
        };
        /**
         * RanCommand
         * @description `exit_code` is None for one that was ended or is still running.
         */
        RanCommand: {
            /** Text */
            text: string;
            /** Exit Code */
            exit_code: number | null;
            /** Confined */
            confined: boolean;
        };
        /**
         * RateLimit
         * @description `resets_at` is in seconds since 1970.
         */
        RateLimit: {
            /**
             * Name
             * @enum {string}
             */
            name: "core" | "search" | "code_search";
            /** Remaining */
            remaining: number;
            /** Limit */
            limit: number;
            /** Resets At */
            resets_at: number;
        };
        /**
         * Receipt
         * @description Logged as a run ends; a run that is resumed gets another, which replaces it.
         *
         *     `files`, `commands` and `sources` hold at most 200 each, and the counts are whole. `sent` is what left
         *     this computer for someone. `final` is what cannot be undone. `cost` is in US dollars, and None for an
         *     unpriced model.
         */
        Receipt: {
            /**
             * Type
             * @default receipt
             * @constant
             */
            type: "receipt";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Run */
            run: string;
            /** Files */
            files: components["schemas"]["ChangedFile"][];
            /** Created */
            created: number;
            /** Modified */
            modified: number;
            /** Deleted */
            deleted: number;
            /** Skipped */
            skipped: components["schemas"]["Uncovered"][];
            /** Commands */
            commands: components["schemas"]["RanCommand"][];
            /** Command Count */
            command_count: number;
            /** Hosts */
            hosts: string[];
            /** Refused Hosts */
            refused_hosts: string[];
            /** Sources */
            sources: components["schemas"]["Source"][];
            /** Sent */
            sent: components["schemas"]["Words"][];
            /** Approvals */
            approvals: components["schemas"]["Decided"][];
            /** Final */
            final: components["schemas"]["Words"][];
            /** Seconds */
            seconds: number;
            /** Steps */
            steps: number;
            usage: components["schemas"]["Usage"];
            /** Cost */
            cost: number | null;
        };
        /** Reply */
        Reply: {
            /**
             * Type
             * @default reply
             * @constant
             */
            type: "reply";
            /** Id */
            id: number;
            /** @default null */
            problem: components["schemas"]["Words"] | null;
            /** @default null */
            run: components["schemas"]["RunHandle"] | null;
        };
        /** RequestAnswered */
        RequestAnswered: {
            /**
             * Type
             * @default request_answered
             * @constant
             */
            type: "request_answered";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Id */
            id: string;
            answer: components["schemas"]["Answer"];
            /**
             * By
             * @default
             */
            by: string;
        };
        /**
         * RequestOpened
         * @description The run waits until this is answered, or until the run ends. If `held`, a command waits with it.
         */
        RequestOpened: {
            /**
             * Type
             * @default request_opened
             * @constant
             */
            type: "request_opened";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Id */
            id: string;
            /** Request */
            request: components["schemas"]["Approval"] | components["schemas"]["Question"] | components["schemas"]["StepLimit"] | components["schemas"]["BudgetLimit"];
            /**
             * Held
             * @default false
             */
            held: boolean;
        };
        /**
         * RestoreBackup
         * @description `source` is an absolute path, or a name in the backups folder.
         */
        RestoreBackup: {
            /** Source */
            source: string;
            /** Passphrase */
            passphrase?: string | null;
        };
        /**
         * RestoreRequest
         * @description Without `run`, the last one that changed files; without `paths`, all of its files.
         *
         *     Uncertain changes are left out unless `uncertain` confirms them.
         */
        RestoreRequest: {
            /** Run */
            run?: string | null;
            /** Paths */
            paths?: string[] | null;
            /**
             * Uncertain
             * @default false
             */
            uncertain?: boolean;
        };
        /**
         * RestoreResult
         * @description `failed` could not be restored, each for its reason.
         */
        RestoreResult: {
            /** Run */
            run: string;
            /** Restored */
            restored: string[];
            /** Conflicts */
            conflicts: components["schemas"]["FileConflict"][];
            /** Unconfirmed */
            unconfirmed: string[];
            /** Head Moved */
            head_moved: boolean;
            /** Failed */
            failed: components["schemas"]["Uncovered"][];
        };
        /**
         * Restored
         * @description `kept` is the folder with what is replaced. `missing` names the secrets to enter again.
         */
        Restored: {
            /** At */
            at: number;
            /** Conversations */
            conversations: number;
            /** Stopped */
            stopped: number;
            /** Kept */
            kept: string;
            /** Missing */
            missing: string[];
        };
        /** ResumeRequest */
        ResumeRequest: {
            /** Mode */
            mode?: ("plan" | "ask" | "execute" | "auto") | null;
            /** Model */
            model?: string | null;
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * RetryRequest
         * @description `text` takes the place of the message's own. The mode and limits are those that it was sent with.
         */
        RetryRequest: {
            /** Message */
            message?: number | null;
            /**
             * Files
             * @default false
             */
            files?: boolean;
            /**
             * Uncertain
             * @default false
             */
            uncertain?: boolean;
            /** Text */
            text?: string | null;
            /** Mode */
            mode?: ("plan" | "ask" | "execute" | "auto") | null;
            /** Model */
            model?: string | null;
            /**
             * Origin
             * @default api
             * @enum {string}
             */
            origin?: "app" | "cli" | "api";
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * RetryResult
         * @description Follow the conversation's events after number `after` to see the run.
         */
        RetryResult: {
            /** Conversation */
            conversation: string;
            /** After */
            after: number;
            files: components["schemas"]["UndoneChanges"] | null;
        };
        /**
         * RewindPreview
         * @description The user's message that a rewind or a retry goes back to, and how many of theirs follow it.
         */
        RewindPreview: {
            /** Message */
            message: number;
            /** Text */
            text: string;
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            /** Later Messages */
            later_messages: number;
            changes: components["schemas"]["LaterChanges"];
        };
        /**
         * RewindRequest
         * @description Without `message`, the user's last; a reply stands for the message that it answers.
         *
         *     With `files`, the changes made since are undone, the uncertain ones only if `uncertain` confirms them.
         */
        RewindRequest: {
            /** Message */
            message?: number | null;
            /**
             * Files
             * @default false
             */
            files?: boolean;
            /**
             * Uncertain
             * @default false
             */
            uncertain?: boolean;
        };
        /**
         * RewindResult
         * @description `text` and `attachments` are those of the message that was taken back.
         */
        RewindResult: {
            /** Text */
            text: string;
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            files: components["schemas"]["UndoneChanges"] | null;
        };
        /**
         * Rewound
         * @description The events from number `to` up to this one are no longer part of the conversation.
         */
        Rewound: {
            /**
             * Type
             * @default rewound
             * @constant
             */
            type: "rewound";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** To */
            to: number;
        };
        /** Roles */
        Roles: {
            /** Fast */
            fast?: string | null;
            /** Vision */
            vision?: string | null;
            /** Fallbacks */
            fallbacks?: string[];
            /** Main */
            main?: string | null;
        };
        /**
         * Rule
         * @description Of the rules that match, the strictest wins. With `agent`, it holds for that agent only.
         *
         *     `pattern` is a file or folder (a relative one in every workspace), a host (`*.example.com` for those
         *     under it), a tool's name, or a command, in which `*` stands for anything. A command is never `automatic`.
         */
        Rule: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "path" | "host" | "tool" | "command";
            /** Pattern */
            pattern: string;
            /**
             * Action
             * @enum {string}
             */
            action: "automatic" | "ask" | "off";
            /** Agent */
            agent?: string | null;
        };
        /**
         * RunChanges
         * @description The preview of an undo or a redo. `unfinished` names one that was interrupted.
         */
        RunChanges: {
            /** Run */
            run: string;
            /** Files */
            files: components["schemas"]["ChangedFile"][];
            /** Expired */
            expired: boolean;
            /** Head Moved */
            head_moved: boolean;
            /** Unfinished */
            unfinished: ("undo" | "redo") | null;
        };
        /**
         * RunEnded
         * @description If `followed`, a message that was queued for afterwards starts the next run at once.
         */
        RunEnded: {
            /**
             * Type
             * @default run_ended
             * @constant
             */
            type: "run_ended";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /**
             * Status
             * @enum {string}
             */
            status: "done" | "failed" | "stopped";
            /** @default null */
            problem: components["schemas"]["Words"] | null;
            /**
             * Followed
             * @default false
             */
            followed: boolean;
        };
        /**
         * RunHandle
         * @description Follow the conversation's events after number `after` to see the run.
         */
        RunHandle: {
            /** Conversation */
            conversation: string;
            /** After */
            after: number;
        };
        /**
         * RunRequest
         * @description What is left out comes from the settings, except that a conversation keeps its model.
         *
         *     `environment` stands in for the backend's own variables during this run, and is never stored.
         */
        RunRequest: {
            /** Prompt */
            prompt: string;
            /** Conversation */
            conversation?: string | null;
            /** Project */
            project?: string | null;
            /** Workspace */
            workspace?: string | null;
            /** Mode */
            mode?: ("plan" | "ask" | "execute" | "auto") | null;
            /** Model */
            model?: string | null;
            /** Max Steps */
            max_steps?: number | null;
            budget?: components["schemas"]["Limit"] | null;
            /** Attachments */
            attachments?: components["schemas"]["Upload"][];
            /** Uploads */
            uploads?: string[];
            /**
             * Origin
             * @default api
             * @enum {string}
             */
            origin?: "app" | "cli" | "api";
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * RunResumed
         * @description A run that had failed or was stopped goes on, perhaps with another model.
         */
        RunResumed: {
            /**
             * Type
             * @default run_resumed
             * @constant
             */
            type: "run_resumed";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Model */
            model: string;
        };
        /**
         * RunStarted
         * @description `budget` takes the place of the settings' limit for a run. A run with a `parent` spends that run's.
         */
        RunStarted: {
            /**
             * Type
             * @default run_started
             * @constant
             */
            type: "run_started";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Run */
            run: string;
            /** Origin */
            origin: string;
            /**
             * Mode
             * @enum {string}
             */
            mode: "plan" | "ask" | "execute" | "auto";
            /** Model */
            model: string;
            /** Max Steps */
            max_steps: number;
            /**
             * Agent
             * @default default
             */
            agent: string;
            /** @default null */
            budget: components["schemas"]["Limit"] | null;
            /**
             * Parent
             * @default null
             */
            parent: string | null;
        };
        /** RunningJob */
        RunningJob: {
            /** Id */
            id: string;
            /** Command */
            command: string;
        };
        /** SafetySettings */
        SafetySettings: {
            /** Rules */
            rules?: components["schemas"]["Rule"][];
            sandbox?: components["schemas"]["SandboxSettings"];
            undo?: components["schemas"]["UndoSettings"];
        };
        /**
         * SandboxSettings
         * @description `hidden_toolchains` are the paths of those that commands may not read.
         *
         *     `fake_ip_dns` takes names that resolve into 198.18.0.0/15, as under Clash and Surge, for public.
         */
        SandboxSettings: {
            /**
             * Kind
             * @default native
             * @enum {string}
             */
            kind?: "native" | "container";
            /**
             * Memory Mb
             * @default 8192
             */
            memory_mb?: number;
            /**
             * Processes
             * @default 1024
             */
            processes?: number;
            /** Hidden Toolchains */
            hidden_toolchains?: string[];
            /**
             * Fake Ip Dns
             * @default false
             */
            fake_ip_dns?: boolean;
            container?: components["schemas"]["ContainerSettings"];
        };
        /**
         * SandboxStatus
         * @description `works` only after the self-test has passed here; otherwise `problem` says why and how to fix it.
         */
        SandboxStatus: {
            /** Name */
            name: string;
            /** Works */
            works: boolean;
            problem: components["schemas"]["Words"] | null;
            /** Toolchains */
            toolchains: components["schemas"]["Toolchain"][];
        };
        /**
         * SaveText
         * @description Refused unless the file is still at `version`. Null saves over whatever is there.
         */
        SaveText: {
            /** Text */
            text: string;
            /** Version */
            version: string | null;
        };
        /**
         * SearchHit
         * @description `message` is its event's number, unless the title matched. `marks` are the starts and ends of the
         *     matches in `snippet`, counted in code points.
         */
        SearchHit: {
            /** Conversation */
            conversation: string;
            /** Title */
            title: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "title" | "user" | "assistant";
            /** Message */
            message: number | null;
            /** At */
            at: number;
            /** Snippet */
            snippet: string;
            /** Marks */
            marks: [
                number,
                number
            ][];
        };
        /**
         * SearchKey
         * @description An empty `key` removes the saved one.
         */
        SearchKey: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
            /** Key */
            key: string;
        };
        /**
         * SearchResults
         * @description Titles, then messages, each with the best first. While `indexing`, asking again finds more.
         */
        SearchResults: {
            /** Hits */
            hits: components["schemas"]["SearchHit"][];
            /** Indexing */
            indexing: boolean;
        };
        /** Send */
        Send: {
            /** Prompt */
            prompt: string;
            /**
             * Conversation
             * @default null
             */
            conversation?: string | null;
            /**
             * Project
             * @default null
             */
            project?: string | null;
            /**
             * Workspace
             * @default null
             */
            workspace?: string | null;
            /**
             * Mode
             * @default null
             */
            mode?: ("plan" | "ask" | "execute" | "auto") | null;
            /**
             * Model
             * @default null
             */
            model?: string | null;
            /**
             * Max Steps
             * @default null
             */
            max_steps?: number | null;
            /** @default null */
            budget?: components["schemas"]["Limit"] | null;
            /** Attachments */
            attachments?: components["schemas"]["Upload"][];
            /** Uploads */
            uploads?: string[];
            /**
             * Origin
             * @default api
             * @enum {string}
             */
            origin?: "app" | "cli" | "api";
            /**
             * Environment
             * @default null
             */
            environment?: {
                [key: string]: string;
            } | null;
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "send";
        };
        ServerFrame: components["schemas"]["Prefix"] | components["schemas"]["RunStarted"] | components["schemas"]["RunResumed"] | components["schemas"]["ModeChanged"] | components["schemas"]["RunEnded"] | components["schemas"]["Titled"] | components["schemas"]["Notice"] | components["schemas"]["ModelDelayed"] | components["schemas"]["ModelUsed"] | components["schemas"]["Note"] | components["schemas"]["MessageQueued"] | components["schemas"]["MessageWithdrawn"] | components["schemas"]["UserMessage"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolRequested"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["RequestOpened"] | components["schemas"]["RequestAnswered"] | components["schemas"]["Nudge"] | components["schemas"]["CompactionStarted"] | components["schemas"]["Compacted"] | components["schemas"]["Rewound"] | components["schemas"]["Deleted"] | components["schemas"]["EventsDeleted"] | components["schemas"]["FilesChanged"] | components["schemas"]["JobsWatched"] | components["schemas"]["FilesRestored"] | components["schemas"]["HostContacted"] | components["schemas"]["SourceRead"] | components["schemas"]["Receipt"] | components["schemas"]["TodoList"] | components["schemas"]["Goal"] | components["schemas"]["TabChanged"] | components["schemas"]["ImagesDiscarded"] | components["schemas"]["PluginCard"] | components["schemas"]["Delta"] | components["schemas"]["Reply"] | components["schemas"]["ConversationChanged"] | components["schemas"]["ConversationRemoved"] | components["schemas"]["LiveData"] | components["schemas"]["LiveEnded"];
        /**
         * SettingChange
         * @description Values are shown without secrets. `caution` says how it loosens safety or where it sends data.
         */
        SettingChange: {
            /** Key */
            key: string;
            /** Before */
            before: string | null;
            /** After */
            after: string | null;
            caution: components["schemas"]["Words"] | null;
        };
        /** SettingsExport */
        SettingsExport: {
            /** Text */
            text: string;
        };
        /**
         * SettingsPatch
         * @description `changes` is a JSON merge patch: what is left out stays, and null returns a key to its default.
         */
        SettingsPatch: {
            /** Changes */
            changes: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /**
         * SettingsRestore
         * @description Without a `version`, a broken file gives way to the last good settings, or to the defaults.
         */
        SettingsRestore: {
            /** Version */
            version?: string | null;
        };
        /**
         * SettingsState
         * @description `values` are all that are in force, without secrets.
         *
         *     With a `fault` they are the last good ones. If there are none, nothing runs and they are absent.
         */
        SettingsState: {
            /** Path */
            path: string;
            /** Values */
            values: {
                [key: string]: unknown;
            } | null;
            general: components["schemas"]["GeneralSettings"] | null;
            fault: components["schemas"]["Words"] | null;
            /** Can Change */
            can_change: boolean;
        };
        /**
         * SettingsVersion
         * @description `changes` are what restoring it would make.
         */
        SettingsVersion: {
            /** Id */
            id: string;
            /** At */
            at: number;
            /** Changes */
            changes: components["schemas"]["SettingChange"][];
        };
        /**
         * Setup
         * @description `ready` is false until there is a model to run on; `problem` then says what is missing.
         *
         *     `models` names those of the library, and those downloaded.
         */
        Setup: {
            /** Version */
            version: string;
            /** Ready */
            ready: boolean;
            problem: components["schemas"]["Words"] | null;
            /** Model */
            model: string | null;
            /**
             * Mode
             * @enum {string}
             */
            mode: "plan" | "ask" | "execute" | "auto";
            /** Providers */
            providers: components["schemas"]["ProviderInfo"][];
            /** Models */
            models: string[];
        };
        /**
         * ShellCommand
         * @description The `deskhand` command. `foreign` is a file at its `path` that the app did not write.
         *
         *     `found` is what a terminal runs by that name, if that is another program.
         */
        ShellCommand: {
            /**
             * State
             * @enum {string}
             */
            state: "absent" | "installed" | "foreign";
            /** Path */
            path: string;
            /** Folder */
            folder: string;
            /** On Path */
            on_path: boolean;
            /** Found */
            found: string | null;
        };
        /** SignInCode */
        SignInCode: {
            /** Code */
            code: string;
        };
        /** SignInLink */
        SignInLink: {
            /** Link */
            link: string;
        };
        /** SkillChoice */
        SkillChoice: {
            /** Digest */
            digest: string;
            /** Names */
            names: string[];
        };
        /**
         * SkillDetail
         * @description `text` is the whole of the main file, which comes first in `files`.
         */
        SkillDetail: {
            skill: components["schemas"]["SkillInfo"];
            /** Text */
            text: string;
            /** Version */
            version: string;
            /** Files */
            files: components["schemas"]["SkillFile"][];
        };
        /**
         * SkillEdit
         * @description `version` is that of the text which was edited.
         */
        SkillEdit: {
            /** Text */
            text: string;
            /** Version */
            version: string;
        };
        /** SkillFile */
        SkillFile: {
            /** Path */
            path: string;
            /** Size */
            size: number;
        };
        /**
         * SkillFileText
         * @description `text` is None for a file that is not text. It is `cut` if the file goes on.
         */
        SkillFileText: {
            /** Text */
            text: string | null;
            /** Cut */
            cut: boolean;
        };
        /**
         * SkillInfo
         * @description `path` tells apart skills of one name. One that is `shadowed` gives way to another of them.
         */
        SkillInfo: {
            /** Name */
            name: string;
            description: components["schemas"]["Words"];
            /**
             * Place
             * @enum {string}
             */
            place: "user" | "workspace" | "built_in";
            /** Path */
            path: string;
            /** Triggers */
            triggers: string[];
            /** Enabled */
            enabled: boolean;
            /** Shadowed */
            shadowed: boolean;
            /** For Model */
            for_model: boolean;
            /** For User */
            for_user: boolean;
            fault: components["schemas"]["Words"] | null;
        };
        /**
         * SkillOffer
         * @description What a source holds, fetched but not installed.
         */
        SkillOffer: {
            /** Id */
            id: string;
            /** Digest */
            digest: string;
            warning: components["schemas"]["Words"] | null;
            /** Skills */
            skills: components["schemas"]["OfferedSkill"][];
        };
        /** SkillSource */
        SkillSource: {
            /** Source */
            source: string;
        };
        /** SkillSwitch */
        SkillSwitch: {
            /** Enabled */
            enabled: boolean;
        };
        /**
         * SlashCommandInfo
         * @description A prompt that starts with `/name` is this command.
         */
        SlashCommandInfo: {
            /** Name */
            name: string;
            argument: components["schemas"]["Words"];
            help: components["schemas"]["Words"];
        };
        /** Source */
        Source: {
            /** Url */
            url: string;
            /** Title */
            title: string;
        };
        /**
         * SourceRead
         * @description A page that the model was given. `url` is where its redirects ended.
         */
        SourceRead: {
            /**
             * Type
             * @default source_read
             * @constant
             */
            type: "source_read";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Call */
            call: string;
            /** Url */
            url: string;
            /** Title */
            title: string;
        };
        /** Steer */
        Steer: {
            /** Text */
            text: string;
            /**
             * Later
             * @default false
             */
            later?: boolean;
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "steer";
            /** Conversation */
            conversation: string;
        };
        /** StepLimit */
        StepLimit: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "step_limit";
            /** Steps */
            steps: number;
        };
        /** Stop */
        Stop: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "stop";
            /** Conversation */
            conversation: string;
        };
        /**
         * Subscribe
         * @description Receive the events after number `after`, then what is streaming now, then whatever follows.
         */
        Subscribe: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscribe";
            /** Conversation */
            conversation: string;
            /**
             * After
             * @default 0
             */
            after?: number;
        };
        /**
         * TabChanged
         * @description The agent opened or closed a workspace tab. An app obeys as it happens, and never from the log.
         */
        TabChanged: {
            /**
             * Type
             * @default tab_changed
             * @constant
             */
            type: "tab_changed";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Call */
            call: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "file" | "diff" | "files" | "changes";
            /**
             * Path
             * @default
             */
            path: string;
            /**
             * Line
             * @default null
             */
            line: number | null;
            /**
             * Close
             * @default false
             */
            close: boolean;
        };
        /** TerminalPrograms */
        TerminalPrograms: {
            /** Running */
            running: string[];
        };
        /** TestReport */
        TestReport: {
            /** Model */
            model: string;
            text: components["schemas"]["Check"];
            tools: components["schemas"]["Check"];
            images: components["schemas"]["Check"];
        };
        /**
         * TestRequest
         * @description Without `model`, the main one.
         */
        TestRequest: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
            /** Model */
            model?: string | null;
        };
        /**
         * Titled
         * @description A title that the user has `chosen` is replaced only by another such.
         */
        Titled: {
            /**
             * Type
             * @default titled
             * @constant
             */
            type: "titled";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Title */
            title: string;
            /**
             * Chosen
             * @default false
             */
            chosen: boolean;
        };
        /** TodoItem */
        TodoItem: {
            /** Text */
            text: string;
            /**
             * Status
             * @default pending
             * @enum {string}
             */
            status: "pending" | "active" | "done";
        };
        /**
         * TodoList
         * @description The whole list, in place of the one before. `by` says who changed it, unless the model did.
         */
        TodoList: {
            /**
             * Type
             * @default todo_list
             * @constant
             */
            type: "todo_list";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Items */
            items: components["schemas"]["TodoItem"][];
            /**
             * By
             * @default
             */
            by: string;
        };
        /**
         * ToolCall
         * @description `arguments` is the JSON text exactly as the model wrote it, which may be malformed.
         */
        ToolCall: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Arguments */
            arguments: string;
        };
        /**
         * ToolFinished
         * @description `text` is what the model gets; `output_file` names the whole of an output that was shortened.
         */
        ToolFinished: {
            /**
             * Type
             * @default tool_finished
             * @constant
             */
            type: "tool_finished";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Call */
            call: string;
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "ok" | "error" | "denied" | "stopped" | "unknown";
            title: components["schemas"]["Words"];
            /** Text */
            text: string;
            /**
             * Output File
             * @default null
             */
            output_file: string | null;
            /** Images */
            images: components["schemas"]["Attachment"][];
            /** Previews */
            previews: (components["schemas"]["Diff"] | components["schemas"]["Command"] | components["schemas"]["Letter"])[];
            /**
             * Seconds
             * @default 0
             */
            seconds: number;
            /** Facts */
            facts: {
                [key: string]: string;
            };
            /** Sent */
            sent: components["schemas"]["Words"][];
        };
        /**
         * ToolRequested
         * @description A call that the model did not make and is not told of. It passes the pipeline like any other.
         */
        ToolRequested: {
            /**
             * Type
             * @default tool_requested
             * @constant
             */
            type: "tool_requested";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            call: components["schemas"]["ToolCall"];
            /** @default null */
            by: components["schemas"]["Words"] | null;
        };
        /** ToolSpec */
        ToolSpec: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Parameters */
            parameters: {
                [key: string]: unknown;
            };
        };
        /**
         * ToolStarted
         * @description Logged before a call can change anything. Calls that only read have no start.
         *
         *     `final` names what this call may do that cannot be undone.
         */
        ToolStarted: {
            /**
             * Type
             * @default tool_started
             * @constant
             */
            type: "tool_started";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Call */
            call: string;
            title: components["schemas"]["Words"];
            /** Previews */
            previews: (components["schemas"]["Diff"] | components["schemas"]["Command"] | components["schemas"]["Letter"])[];
            /** Final */
            final: components["schemas"]["Words"][];
        };
        /** Toolchain */
        Toolchain: {
            /** Name */
            name: string;
            /** Path */
            path: string;
            /** Enabled */
            enabled: boolean;
        };
        /**
         * TypedMessage
         * @description For a run that is under way: given to the model at its next step or, if `later`, once it is done.
         */
        TypedMessage: {
            /** Text */
            text: string;
            /**
             * Later
             * @default false
             */
            later?: boolean;
        };
        /**
         * Uncovered
         * @description A file or folder that undo does not cover, and why.
         */
        Uncovered: {
            /** Path */
            path: string;
            reason: components["schemas"]["Words"];
        };
        /** UndoSettings */
        UndoSettings: {
            /**
             * Quota Mb
             * @default 20480
             */
            quota_mb?: number;
            /**
             * Keep Days
             * @default 30
             */
            keep_days?: number;
        };
        /**
         * UndoneChanges
         * @description `unconfirmed` may be someone else's changes, and `failed` could not be restored.
         */
        UndoneChanges: {
            /** Restored */
            restored: string[];
            /** Conflicts */
            conflicts: components["schemas"]["FileConflict"][];
            /** Unconfirmed */
            unconfirmed: string[];
            /** Failed */
            failed: components["schemas"]["Uncovered"][];
            /**
             * Expired
             * @default false
             */
            expired: boolean;
        };
        /** Unsubscribe */
        Unsubscribe: {
            /**
             * Id
             * @default 0
             */
            id?: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "unsubscribe";
            /** Conversation */
            conversation: string;
        };
        /** Upload */
        Upload: {
            /** Name */
            name: string;
            /**
             * Data
             * Format: base64
             */
            data: string;
        };
        /**
         * UploadCopy
         * @description The `file` of an attachment that was sent in this conversation.
         */
        UploadCopy: {
            /** Conversation */
            conversation: string;
            /** File */
            file: string;
        };
        /**
         * UploadInfo
         * @description Once it is finished, `size` and `files` are those of an archive's contents.
         */
        UploadInfo: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "file" | "image" | "folder" | "archive";
            /** Size */
            size: number;
            /** Files */
            files: number;
        };
        /**
         * UploadLimits
         * @description For one message.
         */
        UploadLimits: {
            /** Attachments */
            attachments: number;
            /** Files */
            files: number;
            /** Megabytes */
            megabytes: number;
        };
        /**
         * Usage
         * @description Tokens as the provider counted them. `input` includes `cached` and `cache_written`.
         */
        Usage: {
            /**
             * Input
             * @default 0
             */
            input: number;
            /**
             * Cached
             * @default 0
             */
            cached: number;
            /**
             * Cache Written
             * @default 0
             */
            cache_written: number;
            /**
             * Output
             * @default 0
             */
            output: number;
        };
        /**
         * UsageReport
         * @description Days are in order, with none missing. Other rows are dearest first, and `more` were left out.
         */
        UsageReport: {
            /**
             * Currency
             * @enum {string}
             */
            currency: "USD" | "CNY";
            /** Since */
            since: string;
            total: components["schemas"]["UsageSums"];
            /** Rows */
            rows: components["schemas"]["UsageRow"][];
            /** More */
            more: number;
        };
        /**
         * UsageRow
         * @description `key` is the day, the user's or conversation's id, the model or the tool, which may be "".
         *
         *     `purpose` is given by tool. `can_open` marks the caller's own conversations that still exist.
         */
        UsageRow: {
            /** Requests */
            requests: number;
            /** Input */
            input: number;
            /** Cached */
            cached: number;
            /** Cache Written */
            cache_written: number;
            /** Output */
            output: number;
            /** Cache Hit Rate */
            cache_hit_rate: number | null;
            /** Cost */
            cost: number | null;
            /** Unpriced Tokens */
            unpriced_tokens: number;
            /** Key */
            key: string;
            label: components["schemas"]["Words"];
            /** Purpose */
            purpose: ("step" | "title" | "summary" | "decision" | "draft" | "plugin") | null;
            /**
             * Can Open
             * @default false
             */
            can_open: boolean;
        };
        /**
         * UsageSums
         * @description `cost` covers the priced requests, and is None if there were only others: `unpriced_tokens` are theirs.
         *
         *     `input` includes `cached` and `cache_written`. A tool can have a share of a request.
         */
        UsageSums: {
            /** Requests */
            requests: number;
            /** Input */
            input: number;
            /** Cached */
            cached: number;
            /** Cache Written */
            cache_written: number;
            /** Output */
            output: number;
            /** Cache Hit Rate */
            cache_hit_rate: number | null;
            /** Cost */
            cost: number | null;
            /** Unpriced Tokens */
            unpriced_tokens: number;
        };
        /**
         * UserFolder
         * @description Where conversations without a folder get one. `folders` counts those that it holds.
         */
        UserFolder: {
            /** Path */
            path: string;
            /** Default */
            default: string;
            /** Folders */
            folders: number;
        };
        /** UserFolderChoice */
        UserFolderChoice: {
            /** Path */
            path: string;
        };
        /**
         * UserMessage
         * @description Its `note` is for the model only, such as the skill that it names.
         */
        UserMessage: {
            /**
             * Type
             * @default user_message
             * @constant
             */
            type: "user_message";
            /**
             * Version
             * @default 1
             */
            version: number;
            /**
             * Conversation
             * @default
             */
            conversation: string;
            /**
             * Number
             * @default 0
             */
            number: number;
            /**
             * At
             * @default 0
             */
            at: number;
            /** Text */
            text: string;
            /**
             * Note
             * @default
             */
            note: string;
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            /**
             * Queued
             * @default null
             */
            queued: number | null;
        };
        /**
         * WebCall
         * @description `environment` stands in for the backend's own variables, and is never stored.
         */
        WebCall: {
            /** Environment */
            environment?: {
                [key: string]: string;
            } | null;
        };
        /**
         * WebSettings
         * @description `[web]` in `config.toml`. `engines` are those without a key, tried in this order after the others.
         */
        WebSettings: {
            /** Engines */
            engines?: ("duckduckgo" | "bing" | "yahoo" | "baidu" | "360")[];
            /** Searxng Url */
            searxng_url?: string | null;
        };
        /**
         * WebState
         * @description `engines` has those in use in the order in which they are tried.
         */
        WebState: {
            settings: components["schemas"]["WebSettings"];
            /** Can Change */
            can_change: boolean;
            /** Engines */
            engines: components["schemas"]["Engine"][];
        };
        /**
         * Words
         * @description Text for people, in both languages, so that a log reads the same in every later version.
         */
        Words: {
            /** En */
            en: string;
            /** Zh */
            zh: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: {
                challenge?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: string;
                    };
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    redeem_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInCode"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    make_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInLink"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_folders: {
        parameters: {
            query?: {
                path?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Folder"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    start_run: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunHandle"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_conversations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConversationChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_events: {
        parameters: {
            query?: {
                after?: number;
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogEvent"][];
                    "text/event-stream": string;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                file: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    resume_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ResumeRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunHandle"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    stop_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TypedMessage"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    withdraw_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_commands: {
        parameters: {
            query?: {
                folder?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SlashCommandInfo"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_mode: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModeChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_requests: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PendingRequest"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    answer_request: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Answer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunHandle"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_tail: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        last: number;
                        whole: boolean;
                        events: (components["schemas"]["LogEvent"] | components["schemas"]["Omitted"])[];
                        latest: components["schemas"]["LogEvent"][];
                    };
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunningJob"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    end_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                job: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_safety: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SafetySettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_safety: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SafetySettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SafetySettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_tools: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string[];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_grants: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Grant"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    add_grant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GrantRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Grant"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    revoke_grant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_audit: {
        parameters: {
            query?: {
                before?: number | null;
                limit?: number;
                conversation?: string | null;
                decision?: string | null;
                kind?: string | null;
                text?: string | null;
                since?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditEntry"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    export_audit: {
        parameters: {
            query?: {
                format?: "csv" | "json";
                conversation?: string | null;
                decision?: string | null;
                kind?: string | null;
                text?: string | null;
                since?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_sandbox: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SandboxStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    test_sandbox: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SandboxStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_servers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocalServer"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_changes: {
        parameters: {
            query?: {
                run?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunChanges"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_change_diff: {
        parameters: {
            query: {
                path: string;
                run?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Diff"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_changed_file: {
        parameters: {
            query: {
                path: string;
                run?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    undo_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RestoreRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestoreResult"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    redo_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RestoreRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestoreResult"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    preview_rewind: {
        parameters: {
            query?: {
                message?: number | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RewindPreview"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    rewind_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RewindRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RewindResult"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    retry_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RetryRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetryResult"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    clear_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    fork_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ForkRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    delete_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                message: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    export_conversation: {
        parameters: {
            query?: {
                format?: "md" | "json";
                language?: "en" | "zh";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    drop_goal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_usage: {
        parameters: {
            query?: {
                by?: "day" | "user" | "conversation" | "model" | "tool";
                days?: number;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UsageReport"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_budget: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Budgets"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_budget: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BudgetSettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Budgets"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_setup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Setup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    detect_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FromCaller"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Found"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    choose_model: {
        parameters: {
            query?: {
                main?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Setup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    test_choice: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestReport"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_provider_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KnownModel"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_provider: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_provider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_library: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelLibrary"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_model: {
        parameters: {
            query?: {
                replacing?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Entry"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_model: {
        parameters: {
            query: {
                id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_roles: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Roles"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Roles"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    test_model: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TestRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestReport"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_local_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocalModels"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    pull_local_model: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PullRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocalModel"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_local_model: {
        parameters: {
            query?: {
                wait?: number;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocalModel"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    delete_local_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    pause_pull: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_download_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownloadSettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_download_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DownloadSettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownloadSettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_projects: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    add_project: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProjectRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProjectRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_user_folder: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserFolder"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    move_user_folder: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserFolderChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserFolder"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    search_conversations: {
        parameters: {
            query: {
                query: string;
                project?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    forget_search_index: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    find_files: {
        parameters: {
            query?: {
                conversation?: string | null;
                folder?: string | null;
                query?: string;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FoundFile"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_tree_folder: {
        parameters: {
            query?: {
                path?: string;
                first?: number | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FolderListing"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    create_tree_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEntry"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    delete_tree_entry: {
        parameters: {
            query: {
                path: string;
                permanently?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    rename_tree_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryRenaming"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    download_tree_entry: {
        parameters: {
            query?: {
                path?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    find_mentioned_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Mentions"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": (components["schemas"]["MentionedFile"] | null)[];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    open_frame: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FrameAddress"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_file_facts: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileFacts"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_attachment_path: {
        parameters: {
            query: {
                file: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_file_bytes: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_file_text: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileText"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_file_text: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveText"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileText"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_file_rows: {
        parameters: {
            query: {
                table?: boolean;
                start?: number;
                count?: number;
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileRows"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    count_file_rows: {
        parameters: {
            query: {
                table?: boolean;
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": number;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    find_line_row: {
        parameters: {
            query: {
                line: number;
                table?: boolean;
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": number | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    find_text_row: {
        parameters: {
            query: {
                text: string;
                table?: boolean;
                start?: number;
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": number | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_last_change: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Diff"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    terminal_programs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                terminal: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalPrograms"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    end_terminal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                terminal: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_upload_limits: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadLimits"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    begin_upload: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUpload"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    copy_attachment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UploadCopy"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    send_piece: {
        parameters: {
            query?: {
                offset?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    discard_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    finish_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_upload_image: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_git_status: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_git_diff: {
        parameters: {
            query: {
                path: string;
                staged?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Diff"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    init_git: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    stage_git_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitPaths"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    unstage_git_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitPaths"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    discard_git_changes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitPaths"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    draft_git_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitMessage"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    commit_git_changes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitMessage"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    push_git_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitPushRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitStatus"] | null;
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_browser: {
        parameters: {
            query?: {
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BrowserStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_browser_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BrowserSettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BrowserStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    download_browser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BrowserInstall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BrowserStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    cancel_browser_download: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    forget_browser_sign_ins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_search_engines: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebCall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    test_search_engines: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebCall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EngineTest"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_search_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                engine: "tavily" | "brave";
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SearchKey"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_web_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebSettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebSettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_backups: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Backup"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    make_backup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BackupRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Backup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_data_state: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DataState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    send_backup_piece: {
        parameters: {
            query: {
                upload: string;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    finish_backup_upload: {
        parameters: {
            query: {
                upload: string;
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Backup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    restore_backup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RestoreBackup"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    download_backup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    delete_backup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    follow_activity: {
        parameters: {
            query?: {
                since?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Activity"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    desktop_setup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DesktopSetup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    start_at_login: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DesktopSetup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    stop_starting_at_login: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DesktopSetup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    install_shell_command: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DesktopSetup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_shell_command: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DesktopSetup"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    find_mcp_servers_of_other_apps: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpFindings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    import_mcp_servers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpImport"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_mcp_servers: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpOverview"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    add_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpDraft"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    paste_mcp_servers: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpPaste"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpDraft"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    switch_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpSwitch"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    approve_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpApproval"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    give_mcp_inputs: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpInputs"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    start_mcp_server: {
        parameters: {
            query?: {
                restart?: boolean;
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_mcp_tools: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpTool"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_mcp_tool: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                name: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpToolChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpTool"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    accept_mcp_read_only: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpTool"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_mcp_log: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpLog"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    begin_mcp_sign_in: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpSignIn"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    sign_out_of_mcp_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    finish_mcp_sign_in: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpSignInEnd"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_github: {
        parameters: {
            query?: {
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitHubState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    test_github: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitHubCall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitHubStanding"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_github_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitHubToken"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitHubStanding"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    sign_out_of_github: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitHubCall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitHubState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    begin_github_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitHubCall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeviceSignIn"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    cancel_github_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_github_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GitHubSettings"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GitHubSettings"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_skills: {
        parameters: {
            query?: {
                folder?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillInfo"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    create_skill: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSkill"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_skill: {
        parameters: {
            query?: {
                path?: string;
                folder?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillDetail"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    save_skill: {
        parameters: {
            query?: {
                path?: string;
                folder?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SkillEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_skill: {
        parameters: {
            query?: {
                path?: string;
                folder?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    switch_skill: {
        parameters: {
            query?: {
                path?: string;
                folder?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SkillSwitch"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_skill_file: {
        parameters: {
            query: {
                file: string;
                path?: string;
                folder?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillFileText"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    search_skill_hub: {
        parameters: {
            query: {
                query: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HubSkill"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    fetch_skills: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SkillSource"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillOffer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    send_skills: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/zip": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillOffer"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_offered_file: {
        parameters: {
            query: {
                file: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillFileText"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    install_skills: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SkillChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    discard_skill_offer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_plugins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PluginInfo"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    install_plugin: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PluginInstall"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PluginInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    preview_plugin: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PluginSource"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PluginPreview"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    preview_plugin_zip: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/zip": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PluginPreview"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    discard_plugin_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                package: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    remove_plugin: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_plugin: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PluginChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PluginInfo"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    change_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    list_settings_versions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsVersion"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    restore_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettingsRestore"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsState"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    export_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExportRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsExport"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    import_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackendStatus"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    check_features: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeatureHealth"][];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_log: {
        parameters: {
            query?: {
                level?: "info" | "warning" | "error";
                conversation?: string | null;
                limit?: number;
                after?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogPage"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    get_onboarding: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Onboarding"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
    finish_onboarding: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Onboarding"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Failure"];
                };
            };
        };
    };
}
